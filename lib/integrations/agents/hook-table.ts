// Which events Stemma's hooks run on, for settings files and the plugin alike.
import type { ProgramName } from "./program";
import { EDITING_TOOLS, SHELL_TOOLS } from "./tool-acts";

export type HookGroup = { matcher?: string; hooks: { type: "command"; command: string; timeout: number }[] };
export type HookTable = Record<string, HookGroup>;

const TIMEOUT_SECONDS = 60;
/** Codex allows no more, and warns of a hook that asks for it. */
const CODEX_END_SECONDS = 3;

const matching = (tools: string[]): string => `^(${[...tools, "mcp__.*"].join("|")})$`;

/** No hook is async, since a program that exits cancels those. */
export function hookTable(program: ProgramName, command: string, enforce: boolean): HookTable {
  const isCodex = program === "codex";
  const group = (options?: object): HookGroup => ({
    hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS, ...options }],
  });
  // Codex would otherwise cut a long identity short.
  const start = group(isCodex ? { additionalContextLimit: 0 } : {});
  const afterCall = { matcher: matching(SHELL_TOOLS), ...group() };
  return {
    SessionStart: start,
    SubagentStart: start,
    PreCompact: group(),
    Stop: group(),
    SessionEnd: group(isCodex ? { timeout: CODEX_END_SECONDS } : {}),
    ...(enforce && {
      PreToolUse: { matcher: matching([...SHELL_TOOLS, ...EDITING_TOOLS]), ...group() },
      PostToolUse: afterCall,
      ...(!isCodex && { PostToolUseFailure: afterCall }),
    }),
  };
}
