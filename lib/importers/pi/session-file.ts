import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { type Fields, fieldsOf, listOf, textOf, timeOf } from "../fields";
import type { Notes } from "../format";
import type { Call, Moment } from "../sessions/moments";
import { textIn } from "../texts";
import { answer, nestedCalls, purposeOf, readResult, type Result } from "./calls";

/** What is kept of an entry of the tree. */
export type Entry = {
  id: string;
  /** Null for a root, and undefined in version 1, whose entries simply follow one another. */
  parent: string | null | undefined;
  key: string;
  at: string | undefined;
  moment?: Moment;
  /** It is the summary of a branch that the user left. */
  leftBranch?: boolean;
  name?: string;
};

export type Header = { id: string; at?: string; cwd?: string; parentId?: string };

const ASIDES = new Set<unknown>(
  "model_change thinking_level_change usage context_edit custom custom_message label".split(" "),
);

export const isHeader = ({ type, id, cwd }: Fields): boolean =>
  type === "session" && typeof id === "string" && typeof cwd === "string";

/** Pi names a file after its time and its session. */
export function idInPath(path: string): string | undefined {
  const id = /\dZ_([^/\\]{1,200})\.jsonl(?:\.gz)?$/.exec(path)?.[1];
  return id && safeId(id);
}

/** Reads the records of one session. */
export class SessionFile {
  readonly entries = new Map<string, Entry>();

  /** By the model's ids. Null for a call that changes nothing. */
  private readonly calls = new Map<unknown, Call | null>();
  private readonly earlyResults = new Map<unknown, Result>();
  private timed = false;

  constructor(
    readonly path: string,
    public header: Header | undefined,
    private readonly notes: Notes,
  ) {}

  static headerOf({ id, timestamp, cwd, parentSession, branchedFrom }: Fields): Header {
    const parent = textOf(parentSession) ?? textOf(branchedFrom);
    return { id: safeId(String(id)), at: timeOf(timestamp), cwd: textOf(cwd), parentId: parent && idInPath(parent) };
  }

  add(record: Fields, line: number): void {
    const { type, parentId } = record;
    if (typeof type !== "string")
      return this.notes.warn({ file: this.path, line, message: "The record is no entry of Pi's, and was skipped." });
    const at = timeOf(record.timestamp);
    const message = fieldsOf(record.message);
    const id = textOf(record.id) ?? `${textOf(message.role) ?? type}-${textOf(message.toolCallId) ?? ""}-${at ?? line}`;
    if (this.entries.has(id)) return;
    // An id has only eight digits, which unrelated sessions can share.
    const key = safeId(`${id}@${at}`);
    const entry: Entry = { id, parent: parentId === null ? null : textOf(parentId), key, at };
    this.entries.set(id, entry);
    if (type === "message") entry.moment = this.momentOf(message, key, at);
    else if (type === "compaction") entry.moment = { kind: "compaction", key, at, summary: summaryIn(record.summary) };
    else if (type === "branch_summary") entry.leftBranch = true;
    else if (type === "session_info") entry.name = excerpt(textOf(record.name) ?? "", EXCERPT.name);
    else if (!ASIDES.has(type)) this.notes.skip("Pi entries of an unknown type");
  }

  private momentOf(message: Fields, key: string, at: string | undefined): Moment | undefined {
    switch (message.role) {
      case "user": {
        const words = excerpt(typedText(textIn(message.content)));
        return words ? { kind: "prompt", key, at, words } : undefined;
      }
      case "assistant":
        // The calls of a reply that broke off are never run.
        if (message.stopReason === "aborted" || message.stopReason === "error") return undefined;
        return { kind: "reply", key, at, calls: listOf(message.content).flatMap((block) => this.call(block, at)) };
      case "toolResult": {
        this.result(message);
        const calls = nestedCalls(message, key, this.header?.cwd);
        return calls.length > 0 ? { kind: "reply", key, at, calls } : undefined;
      }
      case "bashExecution":
        this.notes.skip("commands that the user ran");
    }
    return undefined;
  }

  private call(block: unknown, at: string | undefined): Call[] {
    const { type, id, name, arguments: input } = fieldsOf(block);
    if (type !== "toolCall") return [];
    const purpose = purposeOf(textOf(name) ?? "", fieldsOf(input), this.header?.cwd);
    // Some providers number their calls afresh in each reply.
    const call: Call | null = purpose && { ...purpose, key: safeId(`${textOf(id)}@${at}`), outcome: "unknown" };
    const early = this.earlyResults.get(id);
    if (call && early) answer(call, early);
    this.earlyResults.delete(id);
    this.calls.set(id, call);
    return call ? [call] : [];
  }

  private result(message: Fields): void {
    const call = this.calls.get(message.toolCallId);
    this.timed ||= message.durationMs !== undefined;
    if (call) answer(call, readResult(message, this.timed));
    else if (call === undefined) this.earlyResults.set(message.toolCallId, readResult(message, this.timed));
  }
}

/** What a person typed, after the skills and files that Pi puts before it. */
function typedText(text: string): string {
  let rest = text;
  for (let tag; (tag = /^\s*<(skill|file) name="/.exec(rest)?.[1]);) {
    const end = rest.indexOf(`</${tag}>`);
    if (end === -1) break;
    rest = rest.slice(end + tag.length + 3);
  }
  return textOf(rest) ?? /name="([^"]{1,300})"/.exec(text)?.[1] ?? "";
}

function summaryIn(summary: unknown): string | undefined {
  return excerpt((textOf(summary) ?? "").replace(/^\s*## Goal\s/, "")) || undefined;
}
