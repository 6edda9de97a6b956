import { onlyReads } from "@/lib/contract/shell/reads";
import { fileTarget } from "../acts/file-target";
import { commandExcerpt } from "../acts/shell";
import { type Act, toolEffect } from "../acts/tool-effect";
import { isFields, textOf } from "../fields";

// The conventions name no tools. These are the names that agents commonly give theirs.
const SHELL = /^(?:bash|shell|terminal|(?:run|exec|execute)_?(?:shell_?)?command)$/i;
const CHANGES_NOTHING = /^(?:read|glob|grep|ls|web_?(?:search|fetch)|write_?todos|todo_?(?:read|write))$/i;
const FILE_TOOLS: [RegExp, string][] = [
  [/^(?:write|(?:write|create)_?file)$/i, "file.write"],
  [/^(?:edit|replace|edit_?file)$/i, "file.edit"],
  [/^(?:delete|remove)_?file$/i, "file.delete"],
];

/** Null for a call that changes nothing. `given` is its arguments, which a span need not record. */
export function actOf(tool: string, given: unknown, cwd: string | undefined): Act | null {
  if (CHANGES_NOTHING.test(tool)) return null;
  const input = isFields(given) ? given : given === undefined ? {} : { input: given };
  const command = SHELL.test(tool) && textOf(input.command ?? input.cmd ?? input.input);
  if (command) return onlyReads(command) ? null : { action: "shell.run", target: commandExcerpt(command) };
  const path = textOf(input.file_path ?? input.filePath ?? input.path);
  const action = path && FILE_TOOLS.find(([name]) => name.test(tool))?.[1];
  return path && action ? { action, target: fileTarget(path, cwd) } : toolEffect(tool, input);
}
