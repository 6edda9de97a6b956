// What the hooks of coding agents and of git have in common.
import { realpathSync } from "node:fs";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** This very program, which may be on nobody's PATH. */
export const thisProgram = (): string[] => [process.execPath, realpathSync(process.argv[1] ?? "")];
