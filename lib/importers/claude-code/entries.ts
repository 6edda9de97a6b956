import { excerpt } from "@/lib/contract/recording/excerpt";
import { type Fields, textOf } from "../fields";
import { type Call, textIn } from "./calls";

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
  /** The start of a prompt or a summary. */
  words?: string;
  promptDigest?: string;
  calls?: Call[];
};

export const CHAIN_TYPES = new Set<unknown>(["user", "assistant", "system", "progress", "attachment"]);

/** Claude Code's own wrappers have a hyphen in their names, unlike the tags that people type. */
const WRAPPER = /^\s*<([a-z]+(?:[-_][a-z]+)+)[ >]/;

export function kindOf(record: Fields, message: Fields, hasResult: boolean): Entry["kind"] {
  if (record.type === "assistant") return message.model === "<synthetic>" ? "filler" : "reply";
  if (record.type !== "user") return record.subtype === "compact_boundary" ? "compaction" : "aside";
  if (record.isCompactSummary === true) return "summary";
  if (hasResult || record.isMeta === true) return "filler";
  const text = typedText(textIn(message.content));
  return text === null || text.startsWith("[Request interrupted") ? "filler" : "prompt";
}

/** What a person typed, without the wrappers put before it. Null if there are only wrappers. */
export function typedText(content: string): string | null {
  let rest = content;
  for (let tag = WRAPPER.exec(rest)?.[1]; tag; tag = WRAPPER.exec(rest)?.[1]) {
    const end = rest.indexOf(`</${tag}>`);
    if (end === -1) return null;
    rest = rest.slice(end + tag.length + 3);
    if (!textOf(rest)) return null;
  }
  return rest.trimStart();
}

/** A compaction's summary, without the sentences that introduce every one. */
export function summaryIn(content: string): string {
  const start = content.slice(0, 20_000);
  const intent = /Primary Request and Intent:?\**:?/.exec(start);
  const opening = /^This session is being continued[^\n]*\s*(?:Analysis:|Summary:)?/;
  return excerpt(intent ? start.slice(intent.index + intent[0].length) : start.replace(opening, ""));
}
