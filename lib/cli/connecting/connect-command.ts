import { mkdirSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { connectionIn } from "@/lib/integrations/agents/connection";
import { writeCommand } from "@/lib/integrations/agents/hook-command";
import { hookTable } from "@/lib/integrations/agents/hook-table";
import { readIdentity } from "@/lib/integrations/agents/identity";
import type { ProgramName } from "@/lib/integrations/agents/program";
import * as settings from "@/lib/integrations/agents/settings";
import { folderOf, projectFiles, rootsOf, settingsFile, userFile } from "@/lib/integrations/agents/settings-files";
import { layersAt, type Plugin, pluginIn } from "@/lib/integrations/claude-code/configuration";
import { checkClaudeCode } from "@/lib/integrations/doctor/claude-code";
import { checkCodexFiles } from "@/lib/integrations/doctor/codex";
import { runIn } from "@/lib/integrations/doctor/hook-checks";
import { installHooks, removeHooks } from "@/lib/integrations/git/install";
import { messageOf, thisProgram } from "@/lib/integrations/hook-support";
import { serverTransport } from "../server-transport";

export type AgentFlags = { identity?: string; enforce?: boolean; shared?: boolean; undo?: boolean };

const SERVER_VARIABLES = ["STEMMA_URL", "STEMMA_TOKEN", "STEMMA_DATA_DIR"];
const TRUST_STEP =
  "One step is left, since Codex skips new and changed hooks: start `codex` here, trust the project if it asks, " +
  "and trust the hooks under /hooks. Then `stemma doctor` confirms it.";

export async function connectAgent(program: ProgramName, flags: AgentFlags): Promise<void> {
  const { enforce = false, shared = false } = flags;
  const here = process.cwd();
  if (flags.undo) return disconnect(program, here);
  const file = fileFor(program, here, shared);
  refuseSecondConnection(program, here, file);
  const identity = flags.identity === undefined ? undefined : identityFor(program, file, flags.identity, shared);
  const before = connectionIn(program, file);
  const command = writeCommand(program, { stemma: shared ? ["stemma"] : thisProgram(), enforce, identity });
  const changed = settings.addHooks(file, hookTable(program, command, enforce));
  // Codex takes a worktree's hooks from the main folder, but only if the worktree has this too.
  const { top, main } = rootsOf(here);
  if (program === "codex" && top !== main) mkdirSync(join(top, ".codex"), { recursive: true });

  const deed = before ? "Replaced Stemma's hooks in" : "Added Stemma's hooks to";
  console.log(
    changed ? `${deed} ${file}. They take effect in the next session.` : `Stemma's hooks in ${file} are up to date.`,
  );
  explainFile(program, file, shared);
  explainOptions({ enforce, identity }, before);
  if (program === "codex" && changed) console.log(TRUST_STEP);
  const { problems } = program === "codex" ? checkCodexFiles(here) : checkClaudeCode(here);
  for (const { problem, cure } of problems) console.error(problem, cure);
  await checkServer(program === "codex" ? "Codex" : "Claude Code");
}

function explainFile(program: ProgramName, file: string, shared: boolean): void {
  if (file === userFile(program))
    console.log("That file is yours, not a project's, so the hooks run in every project.");
  else if (!shared)
    console.log("That file names paths on this machine, so keep it out of git. For a team, use --shared.");
  else if (program === "claude-code")
    console.log(`Claude Code reads that file only for sessions that start in ${folderOf(file)}.`);
}

function explainOptions({ enforce, identity }: AgentFlags, before: AgentFlags = {}): void {
  if (enforce)
    console.log(
      "Stemma is asked before each call that can change something. While it is down, outward ones are denied.",
    );
  else if (before.enforce) console.log("Enforcement is now off. To keep it, run this again with --enforce.");
  if (identity) return;
  if (before.identity)
    console.log(`Sessions are no longer given ${before.identity}. To keep it, run this again with --identity.`);
  else console.log("To give every session your instructions word for word, add --identity <file>.");
}

/**
 * The file that is read throughout the repository, unless this folder has hooks of its own already. Claude Code reads
 * shared settings only in the folder where it starts.
 */
function fileFor(program: ProgramName, here: string, shared: boolean): string {
  const nearest = settingsFile(program, here, shared);
  if (program === "claude-code" && shared) return nearest;
  const isInUse = projectFiles(program, here).includes(nearest) && connectionIn(program, nearest);
  return isInUse ? nearest : settingsFile(program, rootsOf(here).main, shared);
}

const pluginAt = (program: ProgramName, folder: string): Plugin | undefined =>
  program === "claude-code" ? pluginIn(layersAt(folder)) : undefined;

function refuseSecondConnection(program: ProgramName, here: string, file: string): void {
  // Replacing hooks adds none. If there are two sets already, that is reported afterwards.
  if (connectionIn(program, file)) return;
  const files = [here, folderOf(file)].flatMap((folder) => projectFiles(program, folder));
  const other = files.find((one) => connectionIn(program, one));
  if (other) {
    const undo = runIn(`stemma connect ${program} --undo`, folderOf(other), here);
    throw new Error(`Stemma's hooks are already in ${other}, and must go before others are added. ${undo}`);
  }
  const plugin = pluginAt(program, here);
  if (plugin?.isInstalled) {
    const cure = `To use these instead, run \`claude plugin disable ${plugin.id} --scope local\` first.`;
    throw new Error(`Stemma's plugin already runs hooks here. ${cure}`);
  }
}

/** A file in the project is named from its root, so that it is found in every clone and worktree. */
function identityFor(program: ProgramName, file: string, given: string, shared: boolean): string {
  const path = resolve(given);
  readIdentity(path);
  if (file === userFile(program)) return path;
  for (const root of [rootsOf(process.cwd()).top, folderOf(file)]) {
    const within = relative(root, path);
    const parts = within.split(sep);
    if (!isAbsolute(within) && parts[0] !== "..") return parts.join("/");
  }
  if (shared) throw new Error(`With --shared, the identity must be a file in the project, and ${path} is not.`);
  return path;
}

function disconnect(program: ProgramName, here: string): void {
  const { top, main } = rootsOf(here);
  let changed = projectFiles(program, here).filter(settings.removeHooks);
  if (changed.length === 0) changed = projectFiles(program, top).filter(settings.removeHooks);
  if (program === "codex" && top !== main && changed.length > 0) settings.removeIfEmpty(join(top, ".codex"));
  for (const file of changed) console.log(`Removed Stemma's hooks from ${file}.`);
  if (changed.length === 0) console.log(`There are no hooks of Stemma's in ${top}.`);
  const plugin = pluginAt(program, here);
  if (plugin)
    console.log(`Stemma's plugin is still on. \`claude plugin disable ${plugin.id} --scope local\` turns it off here.`);
}

export async function connectGit({ undo }: { undo?: boolean }): Promise<void> {
  if (undo)
    return console.log(removeHooks(process.cwd()) ? "Removed Stemma's hooks." : "There are no hooks of Stemma's here.");
  const { folder, forwards } = installHooks(process.cwd(), thisProgram());
  console.log(`Added Stemma's hooks to ${folder}. An agent's commits now name its transcript id.`);
  if (forwards) console.log(`They call the hooks in ${forwards}, which are unchanged.`);
  await checkServer("git");
}

async function checkServer(tool: string): Promise<void> {
  const given = SERVER_VARIABLES.filter((name) => process.env[name]);
  if (given.length > 0) {
    const names = new Intl.ListFormat("en-GB").format(given);
    console.log(`The hooks save no address or token. Set ${names} wherever ${tool} runs.`);
  }
  try {
    await serverTransport({ timeoutMs: 3000 }).call("GET /whoami");
  } catch (error) {
    console.error(`Nothing can be recorded yet. ${messageOf(error)}`);
  }
}
