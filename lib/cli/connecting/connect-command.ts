import { isAbsolute, relative, resolve, sep } from "node:path";
import { readIdentity } from "@/lib/integrations/agents/identity";
import { IDENTITY_LIMIT } from "@/lib/integrations/claude-code/program";
import * as settings from "@/lib/integrations/claude-code/settings";
import { installHooks, removeHooks } from "@/lib/integrations/git/install";
import { messageOf, shellWord, thisProgram } from "@/lib/integrations/hook-support";
import { serverTransport } from "../server-transport";

export type ClaudeCodeFlags = { identity?: string; shared?: boolean; undo?: boolean };

const SERVER_VARIABLES = ["STEMMA_URL", "STEMMA_TOKEN", "STEMMA_DATA_DIR"];

export async function connectClaudeCode({ identity, shared = false, undo }: ClaudeCodeFlags): Promise<void> {
  const project = process.cwd();
  const [file, otherFile] = [settings.settingsFile(project, shared), settings.settingsFile(project, !shared)];
  if (undo) {
    const changed = [file, otherFile].filter(settings.removeHooks);
    for (const one of changed) console.log(`Removed Stemma's hooks from ${one}.`);
    if (changed.length === 0) console.log(`There are no hooks of Stemma's in ${project}.`);
    return;
  }
  if (settings.hasHooks(otherFile))
    throw new Error(`Stemma's hooks are already in ${otherFile}. To move them, run this with --undo first.`);

  const length = identity ? readIdentity(identity).text.length : 0;
  const program = shared ? "stemma" : thisProgram().map(shellWord).join(" ");
  const option = identity ? ` --identity ${pathFrom(project, resolve(identity), shared)}` : "";
  settings.addHooks(file, `${program} hook claude-code --background${option}`);
  console.log(`Added Stemma's hooks to ${file}. They take effect in the next session.`);
  if (!shared) console.log("That file names paths on this machine, so keep it out of git. For a team, use --shared.");
  if (!identity) console.log("To give every session your instructions word for word, add --identity <file>.");
  if (length > IDENTITY_LIMIT) {
    const [size, limit] = [length, IDENTITY_LIMIT].map((count) => count.toLocaleString("en-GB"));
    console.error(`${identity} has ${size} characters, and only ${limit} are sure to fit a hook's output.`);
    console.error("It is never cut. If it does not fit, each session is told to read it from a file.");
  }
  await checkServer("Claude Code");
}

/** A file in the project is named from its root, so that it is found in every clone. */
function pathFrom(project: string, file: string, shared: boolean): string {
  const within = relative(project, file);
  const parts = within.split(sep);
  if (!isAbsolute(within) && parts[0] !== "..") return `"$CLAUDE_PROJECT_DIR"/${shellWord(parts.join("/"))}`;
  if (shared) throw new Error(`With --shared, the identity must be a file in the project, and ${file} is not.`);
  return shellWord(file);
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
