import { EXCERPT } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { type Fields, fieldsOf, isFields, listOf, textOf, timeOf } from "../fields";
import type { Notes } from "../format";
import type { Call, Moment } from "../sessions/moments";
import { compare } from "../weave";
import { answer, purposeOf, wordsOf } from "./calls";
import { folderInContext, folderWithDigest } from "./project";

type Reply = Extract<Moment, { kind: "reply" }>;

/** What is kept of a message: where the conversation stood before it, and what it became. */
type Seen = { before: string | undefined; replies: number; isUser: boolean; moment?: Moment };

const MESSAGE_TYPES = new Set<unknown>(["user", "gemini", "info", "warning", "error"]);
const NOT_A_REQUEST = /^\s*(?:\/[\w:-]+(?:\s|$)|<hook_context>|System: )/;
const PATHS_TO_TRY = 20;

export const isHeader = ({ sessionId, projectHash }: Fields): boolean =>
  typeof sessionId === "string" && typeof projectHash === "string";

/**
 * Reads the records of one conversation. Gemini CLI writes a message again whenever it changes, and writes out old
 * turns under new ids when it rebuilds its context. So nothing that was seen is taken away, and only `toolCalls` are calls.
 */
export class Chat {
  readonly moments: Moment[] = [];
  id: string | undefined;
  isSubagent = false;
  name: string | undefined;
  cwd: string | undefined;
  at: string | undefined;
  lastAt: string | undefined;
  /** The start of the id of the session that it was loaded from. */
  copyOf: string | undefined;

  private readonly seen = new Map<string, Seen>();
  /** Null for a call that changes nothing. */
  private readonly calls = new Map<string, Call | null>();
  private projectHash = "";
  private pathsTried = 0;
  private replies = 0;
  private lastSnapshot: string | undefined;
  /** The versions that save their opening context also save a compaction's snapshot. */
  private savesContext = false;

  constructor(
    readonly path: string,
    private readonly notes: Notes,
  ) {}

  add(record: Fields, line: number): void {
    if (typeof record.$rewindTo === "string") return this.rewind(record.$rewindTo);
    if (isFields(record.$set)) return this.describe(record.$set, line);
    if (isHeader(record)) return this.describe(record, line);
    // A patch changes only what the model is shown from then on.
    if (!isFields(record.$patch)) this.message(record, line);
  }

  private describe(fields: Fields, line: number): void {
    const id = textOf(fields.sessionId);
    this.id ??= id && safeId(id);
    this.at ??= timeOf(fields.startTime);
    this.cwd ??= fields.kind === "subagent" ? textOf(listOf(fields.directories)[0]) : undefined;
    this.isSubagent ||= fields.kind === "subagent";
    this.projectHash ||= textOf(fields.projectHash) ?? "";
    this.name = wordsOf(fields.summary, EXCERPT.name) ?? this.name;
    for (const message of listOf(fields.messages)) this.message(fieldsOf(message), line);
  }

  private message(message: Fields, line: number): void {
    const id = textOf(message.id);
    if (!id || !MESSAGE_TYPES.has(message.type))
      return this.notes.warn({
        file: this.path,
        line,
        message: "The message has no id or no known type, and was skipped.",
      });
    let seen = this.seen.get(id);
    if (!seen) {
      const at = timeOf(message.timestamp);
      const moment = this.momentOf(message, safeId(`${id}@${at}`), at);
      seen = { before: this.moments.at(-1)?.key, replies: this.replies, isUser: message.type === "user", moment };
      this.seen.set(id, seen);
      if (moment) this.moments.push(moment);
      if (moment?.kind === "reply") this.replies++;
      if (compare(at, this.lastAt) > 0) this.lastAt = at;
    }
    if (seen.moment?.kind !== "reply") return;
    for (const [index, call] of listOf(message.toolCalls).entries()) this.call(fieldsOf(call), index, seen.moment);
  }

  private momentOf(message: Fields, key: string, at: string | undefined): Moment | undefined {
    const { type, content } = message;
    if (type === "gemini") {
      const isRestated = Array.isArray(content) && !message.model && !message.toolCalls;
      return isRestated ? undefined : { kind: "reply", key, at, calls: [] };
    }
    const text = textIn(content);
    if (type === "info") {
      if (text.startsWith("Imported session from ")) this.copyOf = /-(\w{8})\.jsonl?$/.exec(text)?.[1] ?? this.copyOf;
      // All that an older version saves of a compaction is its notice, which has no text.
      const isNotice = content === "" && !this.savesContext && this.moments.at(-1)?.kind !== "compaction";
      return isNotice ? { kind: "compaction", key, at, inferred: true } : undefined;
    }
    if (type !== "user") return undefined;
    if (text.startsWith("<session_context>")) {
      this.savesContext = true;
      this.cwd ??= folderInContext(text);
      return undefined;
    }
    if (/^\s*(?:<scratchpad>|<state_snapshot>|```xml)/.test(text) && text.includes("</state_snapshot>")) {
      if (text === this.lastSnapshot) return undefined;
      this.lastSnapshot = text;
      const snapshot = text.slice(text.indexOf("<state_snapshot>")).slice(0, 2000);
      return { kind: "compaction", key, at, summary: wordsOf(snapshot.replace(/<\/?\w+>/g, " ")) };
    }
    const typed = textIn(message.displayContent) || text;
    const words = NOT_A_REQUEST.test(typed) ? undefined : wordsOf(typed);
    return words ? { kind: "prompt", key, at, words } : undefined;
  }

  private call(record: Fields, index: number, reply: Reply): void {
    const id = `${reply.key}:${textOf(record.id) ?? index}`;
    let call = this.calls.get(id);
    if (call === undefined) {
      const input = fieldsOf(record.args);
      const path = textOf(input.file_path) ?? textOf(input.absolute_path);
      if (path && !this.cwd && this.pathsTried++ < PATHS_TO_TRY) this.cwd = folderWithDigest(path, this.projectHash);
      const purpose = purposeOf(textOf(record.name) ?? "", input, this.cwd);
      call = purpose && { ...purpose, key: safeId(id), outcome: "unknown" };
      this.calls.set(id, call);
      if (call) reply.calls.push(call);
    }
    if (call?.outcome === "unknown") answer(call, record);
  }

  /** A person goes back to a message of their own. Gemini CLI takes back its own reply after a refusal. */
  private rewind(id: string): void {
    const target = this.seen.get(id);
    if (!target?.isUser || target.replies === this.replies) return;
    const ref = target.moment?.kind === "prompt" ? wordsOf(`before “${target.moment.words}”`) : undefined;
    this.moments.push({ kind: "rewind", key: safeId(`rewind:${id}`), at: this.lastAt, backTo: target.before, ref });
    target.replies = this.replies;
  }
}

/** Content is a string, a part or a list of either. */
function textIn(content: unknown): string {
  return [content]
    .flat()
    .flatMap((part) => textOf(part) ?? textOf(fieldsOf(part).text) ?? [])
    .join("\n");
}
