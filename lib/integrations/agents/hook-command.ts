// The shell command that a settings file holds for a hook.
import { parse } from "unbash";
import { shellWord } from "../hook-support";
import type { ProgramName } from "./program";

/** `stemma` is the words that start Stemma. */
export type HookCommand = { stemma: string[]; identity?: string; enforce: boolean };

const OWN_COMMAND = /stemma(?:\.js)?['"]? hook (?:claude-code|codex)(?: --.+)?$/s;

export const isOwnCommand = (command: unknown): command is string =>
  typeof command === "string" && OWN_COMMAND.test(command);

export function writeCommand(program: ProgramName, { stemma, identity, enforce }: HookCommand): string {
  // It must not pass for an option.
  const file = identity?.startsWith("-") ? `./${identity}` : identity;
  const options = ["--background", ...(enforce ? ["--enforce"] : []), ...(file ? ["--identity", file] : [])];
  return [...stemma, "hook", program, ...options].map(shellWord).join(" ");
}

export function readCommand(command: string): HookCommand {
  const last = parse(command).commands.at(-1)?.command;
  const words =
    last?.type === "Command" && last.name
      ? [last.name, ...last.args].map((word) => (word.type === "Word" ? word.value : word.text))
      : [];
  const at = words.indexOf("hook");
  const options = words.slice(at);
  const identity = options.includes("--identity") ? options[options.indexOf("--identity") + 1] : undefined;
  return {
    stemma: words.slice(0, at),
    // Earlier releases named the project's root in this way.
    identity: identity?.replace(/^\$CLAUDE_PROJECT_DIR\//, ""),
    enforce: options.includes("--enforce"),
  };
}
