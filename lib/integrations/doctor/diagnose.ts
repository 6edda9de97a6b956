import { gitHooksStatus } from "../git/status";
import { checkClaudeCode } from "./claude-code";
import { checkCodex } from "./codex";
import type { Report } from "./report";
import { checkServer, type FindServer } from "./server";

/** For sessions that start in this folder, with this process's variables. It changes nothing. */
export async function diagnose(folder: string, findServer: FindServer): Promise<Report> {
  const claudeCode = checkClaudeCode(folder);
  const codex = await checkCodex(folder);
  const server = await checkServer(findServer, folder, [...claudeCode.connections, ...codex.connections]);
  const { state, problem, cure } = gitHooksStatus(folder);
  const git = {
    connected: state !== "none",
    problems: problem && cure ? [{ code: "git-hooks-stopped", problem, cure }] : [],
  };
  const parts = { server, claudeCode, codex, git };
  return { ok: Object.values(parts).every(({ problems }) => problems.length === 0), ...parts };
}
