import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** The built `stemma` command, to be run with Node. */
export const STEMMA = fileURLToPath(new URL("../../dist/cli/stemma.js", import.meta.url));

export type Environment = Record<string, string | undefined>;

export interface CommandOptions {
  env?: Environment;
  cwd?: string;
  input?: string;
}

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** This process's environment without its Stemma settings, so that no test reaches a real store or server. */
export function environmentWith(env: Environment = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(STEMMA_|DATABASE_URL$|PORT$|FORCE_COLOR$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...env } as NodeJS.ProcessEnv;
}

export async function runStemma(args: string[], { env, cwd, input }: CommandOptions): Promise<CommandResult> {
  const child = spawn(process.execPath, [STEMMA, ...args], { cwd, env: environmentWith(env) });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  // A command may exit without reading its input.
  child.stdin.on("error", () => {}).end(input);
  const [code] = await once(child, "close");
  return { code, ...output };
}
