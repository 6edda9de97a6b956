import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isOwnCommand } from "../agents/hook-command";
import { folderOf, rootsOf } from "../agents/settings-files";
import { askCodex, type CodexView } from "../codex/app-server";
import { messageOf, shellWord } from "../hook-support";
import { checkOnlyOne, checkSettings, shortPath } from "./hook-checks";
import type { AgentReport, Problem } from "./report";

/** What can be seen without asking Codex. */
export function checkCodexFiles(folder: string): AgentReport {
  const report = checkSettings("codex", folder);
  const { top, main } = rootsOf(folder);
  for (const { file } of report.connections) {
    const unread = (problem: string, cure: string): number =>
      report.problems.push({ code: "hooks-unread", problem, cure });
    if (getBOMEncoding(readFileSync(file)))
      unread(
        `Codex ignores ${shortPath(file, folder)}, which starts with a byte order mark.`,
        "Save it as UTF-8 without one.",
      );
    const own = join(top, ".codex");
    if (folderOf(file) === main && top !== main && !existsSync(own))
      unread(
        "Codex runs a project's hooks in a worktree only if that has a .codex folder.",
        `Run \`mkdir ${shellWord(own)}\`.`,
      );
  }
  report.problems.push(...checkOnlyOne("codex", report, folder));
  return report;
}

export async function checkCodex(folder: string): Promise<AgentReport> {
  const report = checkCodexFiles(folder);
  if (report.connections.length === 0 || report.problems.some(({ code }) => code === "hooks-unread")) return report;
  try {
    return { ...report, problems: [...report.problems, ...problemsIn(await askCodex(folder))] };
  } catch (error) {
    return { ...report, unchecked: `Codex could not be asked whether it trusts the hooks. ${messageOf(error)}` };
  }
}

function whyNoneIsListed({ managedOnly, hooksOff, projectUntrusted, complaints }: CodexView): Problem {
  if (managedOnly) {
    const problem = "Only an administrator's hooks run, since Codex's requirements set allow_managed_hooks_only.";
    return { code: "managed-only", problem, cure: "Ask your administrator to add Stemma's hooks to theirs." };
  }
  if (hooksOff)
    return { code: "hooks-off", problem: "Hooks are turned off in Codex.", cure: "Run `codex features enable hooks`." };
  if (projectUntrusted) {
    const problem = "Codex does not trust this project, so it skips the hooks.";
    return {
      code: "project-untrusted",
      problem,
      cure: "Start `codex` here and trust the project, and then the hooks.",
    };
  }
  const problem = ["Codex does not load the hooks.", ...complaints].join(" ");
  const cure = complaints.length > 0 ? "Correct what it names." : "Start `codex` here, and look under /hooks.";
  return { code: "hooks-unread", problem, cure };
}

function problemsIn(view: CodexView): Problem[] {
  const own = view.hooks.filter(({ command }) => isOwnCommand(command));
  if (own.length === 0) return [whyNoneIsListed(view)];
  const states = own.map(({ enabled, trustStatus }) => (enabled ? trustStatus : "disabled"));
  return [
    { state: "untrusted", why: "you have not trusted", deed: "trust them" },
    { state: "modified", why: "changed after you trusted them", deed: "trust them again" },
    { state: "disabled", why: "are turned off", deed: "turn them on" },
  ].flatMap(({ state, why, deed }) => {
    const count = states.filter((one) => one === state).length;
    const problem = `Codex skips hooks that ${why}: ${count} of Stemma's ${own.length}.`;
    return count > 0
      ? [{ code: `hooks-${state}`, problem, cure: `Start \`codex\` here, and ${deed} under /hooks.` }]
      : [];
  });
}
