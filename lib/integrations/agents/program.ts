import type { Transport } from "@/lib/client/transport";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import type { CatchUp, Transcript } from "./catching-up";
import type { HookInput } from "./input";

export const PROGRAM_NAMES = ["claude-code", "codex"] as const;
export type ProgramName = (typeof PROGRAM_NAMES)[number];

/** How a tool call ended. `unknown` if it was interrupted, or runs on in the background. */
export type Ending = { outcome: "succeeded" | "failed" | "unknown" | "untold"; output: string };

/** What differs from one coding agent to another. Hooks load it, so it must stay light. */
export type Program = {
  name: ProgramName;
  title: string;
  /** The most characters that a hook can put before the model, and a folder in which it may read a longer text. */
  context?: { limit: number; readableFolder(input: HookInput): string | undefined };
  /** The subagent that the hook is about, under the ids that its importer gives it. */
  subagent(input: HookInput, agentId: string): Pick<ObservationOf<"session">, "session" | "transcriptId" | "key">;
  /** The session that this one was forked or spawned from, where the program says. */
  parentOf(input: HookInput): string | undefined;
  /** A time before the compaction that has just happened, and after any earlier one. */
  beforeCompaction(transcriptPath: string): string | undefined;
  /** What the importer knows a call by, and what if it is refused. */
  callIdOf(input: HookInput): string | undefined;
  aliasOf?(input: HookInput): string | undefined;
  /** `untold` if only a later reading of the transcript will say. */
  endingOf(input: HookInput): Ending;
};

export type HookContext = {
  program: Program;
  /** It may throw, as anything may: the session goes on regardless. */
  connect(timeoutMs: number): Transport;
  catchUp: CatchUp;
  identityFile?: string;
  enforce?: boolean;
  /** A turn's import is not waited for. */
  background?: boolean;
  /** Where Claude Code takes variables for the commands that it runs. */
  envFile?: string;
  /** Tells the user, not the model. */
  warn(message: string): void;
};

/** In the middle of a turn, a call is written down before its hook asks about it. */
const ASKING_MS = 60_000;

export const transcriptOf = (input: HookInput, program: Program): Transcript => ({
  program: program.name,
  id: input.session_id,
  path: input.transcript_path,
  askedUntil: new Date(Date.now() - (input.tool_use_id ? ASKING_MS : 0)).toISOString(),
});

export const sessionOf = (input: HookInput, program: Program): string =>
  input.agent_id ? program.subagent(input, input.agent_id).session : input.session_id;
