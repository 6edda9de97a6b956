import { join } from "node:path";
import { safeId, subagentSession } from "@/lib/contract/recording/ids";
import { fieldsOf, textOf, timeOf } from "@/lib/importers/fields";
import { textIn } from "@/lib/importers/texts";
import type { Program } from "../agents/program";
import { lastRecord } from "../agents/transcript-ends";

/** Claude Code replaces a longer output of a hook with its first 2,000 characters, and no setting changes that. */
export const CONTEXT_LIMIT = 10_000;

/** What is left for an identity beside the preamble's first line and headings. */
export const IDENTITY_LIMIT = 9_000;

/** Holds what belongs to a transcript, such as those of its subagents. */
export const folderOfSession = (transcriptPath: string): string => transcriptPath.replace(/\.jsonl$/, "");

export const claudeCodeProgram: Program = {
  name: "claude-code",
  title: "Claude Code",
  context: {
    limit: CONTEXT_LIMIT,
    // Outside the project, the agent needs no permission only for this one.
    readableFolder: ({ transcript_path: path }) =>
      path?.endsWith(".jsonl") ? join(folderOfSession(path), "tool-results") : undefined,
  },

  subagent: ({ session_id: session }, agentId) => ({
    session: subagentSession(session, agentId),
    transcriptId: session,
    key: safeId(agentId),
  }),

  parentOf: () => undefined,

  beforeCompaction: (path) =>
    timeOf(lastRecord(path, '"assistant"', ({ type, isSidechain }) => type === "assistant" && !isSidechain)?.timestamp),

  callIdOf: ({ tool_use_id: id }) => id && safeId(id),

  endingOf({ hook_event_name: event, tool_response: response, error = "", is_interrupt: interrupted }) {
    if (event === "PostToolUseFailure") return { outcome: interrupted ? "unknown" : "failed", output: error };
    const { stdout, stderr, content = response, ...rest } = fieldsOf(response);
    const output = [textOf(stdout), textOf(stderr), textIn(content)].filter(Boolean).join("\n");
    return { outcome: rest.interrupted || rest.backgroundTaskId || rest.taskId ? "unknown" : "succeeded", output };
  },
};
