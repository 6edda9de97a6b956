import { canonical, keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { actsOfCommand, type CallAct, type Place } from "@/lib/contract/shell/acts";
import { fileTarget } from "@/lib/importers/acts/file-target";
import { patchActs } from "@/lib/importers/acts/patch-acts";
import { toolEffect, WRITING_VERB } from "@/lib/importers/acts/tool-effect";
import { type Fields, textOf } from "@/lib/importers/fields";
import type { HookInput } from "./input";

export const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];
export const EDITING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit", "apply_patch"];

/** These drive a browser or an editor on this machine, where the same click is made again and again. */
const LOCAL_MCP_TOOL =
  /^mcp__(?:(?:plugin_[^_]+_)?(?:ide|playwright|puppeteer|(?:claude-in-)?chrome(?:[-_]devtools)?)__|.*__browser_)/i;

/** A name such as `pull_request_read` probably only reads. It is not trusted to, but neither is its repeat denied. */
const READING_WORD =
  /(?:^|[_-])(?:get|list|read|search|find|fetch|describe|view|lookup|query|resolve-library|status|show|logs?|docs)(?:[_-]|$)/i;

export const commandOf = ({ tool_name: tool = "", tool_input: input }: HookInput): string | undefined =>
  SHELL_TOOLS.includes(tool) ? textOf(input.command) : undefined;

/** What a tool call would do. Empty if it changes nothing. */
export function actsOfCall(call: HookInput, place: Place): CallAct[] {
  const { tool_name: tool = "", tool_input: input, cwd } = call;
  const command = commandOf(call);
  if (command) return actsOfCommand(command, place);
  if (EDITING_TOOLS.includes(tool)) {
    const path = textOf(input.file_path) ?? textOf(input.notebook_path);
    const target = path ? fileTarget(path, cwd) : patchActs(textOf(input.command) ?? "", cwd)[0]?.target;
    return [{ action: "file.write", target: target || tool, check: "authority" }];
  }
  const act = tool.startsWith("mcp__") ? toolEffect(tool, JSON.parse(canonical(input)) as Fields) : null;
  if (!act) return [];
  if (LOCAL_MCP_TOOL.test(tool)) return [{ ...act, check: "authority" }];
  const name = tool.slice(tool.lastIndexOf("__") + 2).replace(/(?<=[a-z])(?=[A-Z])/g, "_");
  const check =
    READING_WORD.test(name) && !WRITING_VERB.test(name) && !/^(?:add|post|set|merge|close)_/i.test(name)
      ? "limits"
      : "gate";
  // The words are cut short, and must not make two calls one.
  return [{ ...act, target: `${excerpt(act.target, 180)} ${keyOf(input).slice(0, 8)}`, check }];
}
