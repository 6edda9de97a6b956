import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { readIdentity } from "@/lib/integrations/agents/identity";
import { writeCommand } from "@/lib/integrations/agents/hook-command";
import { hookTable } from "@/lib/integrations/agents/hook-table";
import type { ProgramName } from "@/lib/integrations/agents/program";
import * as settings from "@/lib/integrations/agents/settings";
import { installHooks, removeHooks } from "@/lib/integrations/git/install";
import { messageOf, thisProgram } from "@/lib/integrations/hook-support";
import { serverTransport } from "../server-transport";

export type AgentFlags = { identity?: string; enforce?: boolean; shared?: boolean; undo?: boolean };

const SERVER_VARIABLES = ["STEMMA_URL", "STEMMA_TOKEN", "STEMMA_DATA_DIR"];

export async function connectAgent(name: ProgramName, { identity, enforce = false, shared = false, undo }: AgentFlags): Promise<void> {
  const project = process.cwd();
  const file = join(project, name === "codex" ? ".codex/hooks.json" : shared ? ".claude/settings.json" : ".claude/settings.local.json");
  if (undo) return void settings.removeHooks(file);
  if (identity) readIdentity(identity);
  const command = writeCommand(name, { stemma: shared ? ["stemma"] : thisProgram(), enforce, identity: identity && pathFrom(project, resolve(identity), shared) });
  settings.addHooks(file, hookTable(name, { command }, enforce));
  console.log(`Added Stemma's hooks to ${file}. They take effect in the next session.`);
  await checkServer(name);
}

/** A file in the project is named from its root, so that it is found in every clone. */
function pathFrom(project: string, file: string, shared: boolean): string {
  const within = relative(project, file);
  const parts = within.split(sep);
  if (!isAbsolute(within) && parts[0] !== "..") return parts.join("/");
  if (shared) throw new Error(`With --shared, the identity must be a file in the project, and ${file} is not.`);
  return file;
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
