import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { environmentWith, type Environment } from "./command";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const inDocs = (path: string) => join(ROOT, "docs", path);

/** What a program prints. It throws if the program fails. */
export async function outputOf([program, ...args]: [string, ...string[]], env: Environment = {}, cwd?: string) {
  // Tracing would send a graph's runs elsewhere.
  const untraced = { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" };
  return (await promisify(execFile)(program, args, { cwd, env: environmentWith({ ...untraced, ...env }) })).stdout;
}

/** Makes a folder into a user's project that has the client installed, and returns a way to run a program in it. */
export function agentProject(folder: string) {
  const modules = join(folder, "node_modules");
  mkdirSync(modules);
  symlinkSync(ROOT, join(modules, "stemma"));
  for (const name of ["@langchain", "@openai", "ai", "zod"])
    symlinkSync(join(ROOT, "node_modules", name), join(modules, name));

  return (source: string, env: Environment) => {
    writeFileSync(join(folder, "agent.mjs"), source);
    return outputOf([process.execPath, "agent.mjs"], env, folder);
  };
}
