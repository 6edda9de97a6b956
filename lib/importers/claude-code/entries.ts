import { excerpt } from "@/lib/contract/recording/excerpt";
import type { Fields } from "../fields";
import { textIn } from "../texts";
import type { Call } from "./calls";
import { isTyped } from "./requests";

/** A plan that was carried into a fresh context. `from` is the session that made it, if the prompt says. */
export type Plan = { title: string | undefined; summary: string; from: string | undefined };

/** What is kept of a record on the chain while its file is being read. */
export type Entry = {
  uuid: string;
  parent: string | null;
  /** The same for a record and its copies, even those that were given new uuids. */
  identity: string;
  line: number;
  at: string | undefined;
  /** `aside` is a system, progress or attachment record; `filler` is any other that neither party said. */
  kind: "prompt" | "reply" | "compaction" | "summary" | "filler" | "aside";
  /** A subagent's id; "" for a subagent that has none; undefined for the main conversation. */
  agent: string | undefined;
  /** The session id that the record is stamped with. */
  stamp: string | undefined;
  cwd: string | undefined;
  branch: string | undefined;
  /** The start of a request or a summary. Filler has words if it may be a request, as a slash command may. */
  words?: string;
  /** It is the output of a command that the model was not asked to answer. */
  ranLocally?: boolean;
  plan?: Plan;
  /** It gives a forked subagent its task. What comes before it is a copy of the parent's. */
  startsFork?: boolean;
  promptDigest?: string;
  calls?: Call[];
};

export const CHAIN_TYPES = new Set<unknown>(["user", "assistant", "system", "progress", "attachment"]);

export function kindOf(record: Fields, message: Fields, hasResult: boolean): Entry["kind"] {
  if (record.type === "assistant") return message.model === "<synthetic>" ? "filler" : "reply";
  if (record.type !== "user") return record.subtype === "compact_boundary" ? "compaction" : "aside";
  if (record.isCompactSummary === true) return "summary";
  if (hasResult || record.isMeta === true) return "filler";
  return isTyped(textIn(message.content)) ? "prompt" : "filler";
}

/** A compaction's summary, without the sentences that introduce every one. */
export function summaryIn(content: string): string {
  const start = content.slice(0, 20_000);
  const intent = /Primary Request and Intent:?\**:?/.exec(start);
  const opening = /^This session is being continued[^\n]*\s*(?:Analysis:|Summary:)?/;
  return excerpt(intent ? start.slice(intent.index + intent[0].length) : start.replace(opening, ""));
}
