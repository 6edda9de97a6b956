import { excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/observations";
import { type Fields, fieldsOf, isFields, listOf, textOf, timeOf } from "../fields";
import type { FileReader, Notes } from "../format";
import { answer, type Call, digestOfPrompt, nameFrom, purposeOf, readResult, type Result, textIn } from "./calls";
import { inOrder, type Moment, momentsOf } from "./chain";
import { CHAIN_TYPES, type Entry, kindOf, summaryIn, typedText } from "./entries";

/** What a file says of the session as a whole. */
export type Facts = {
  sessionId?: string;
  customTitle?: string;
  aiTitle?: string;
  cwd?: string;
  slug?: string;
  background?: boolean;
  forkedFrom?: string;
  /** The identity of the last record that `forkedFrom` marks as a copy. */
  lastCopied?: string;
  continuedIn?: string;
  /** It began with a plan that another session made. */
  plan?: { title: string | undefined; summary: string; from: string | undefined };
  /** A subagent that began with this session's context. */
  contextFrom?: string;
  /** When each background task was reported finished, by its own id and by its call's. */
  notified: Map<string, string | undefined>;
};

/** One conversation: a session's main one, or a subagent's. */
export type Thread = {
  file: string;
  sessionId: string;
  agentId: string | undefined;
  facts: Facts;
  startedAt: string | undefined;
  firstPrompt: Pick<Entry, "words" | "promptDigest"> | undefined;
  moments: Moment[];
};

const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const TRANSCRIPT_PATH = new RegExp(`(${UUID})\\.jsonl\\s*$`);
const KNOWN_OFF_CHAIN =
  /^(?:summary|file-history-snapshot|queue-operation|last-prompt|permission-mode|pr-link|agent-|bridge-|.*-title$)/;

export class TranscriptReader implements FileReader {
  private readonly entries = new Map<string, Entry>();
  private readonly facts: Facts = { notified: new Map() };
  private readonly callsById = new Map<string, Call>();
  /** The calls that change nothing, whose results need not be read. */
  private readonly idleCalls = new Set<string>();
  private readonly earlyResults = new Map<string, Result>();

  constructor(
    private readonly file: string,
    private readonly notes: Notes,
    private readonly onThread: (thread: Thread) => void,
  ) {}

  record(record: unknown, line: number): void {
    if (!isFields(record))
      return this.notes.warn({ file: this.file, line, message: "The line is not a record, and was skipped." });
    this.facts.sessionId = textOf(record.sessionId) ?? this.facts.sessionId;
    const uuid = textOf(record.uuid);
    if (!uuid || !CHAIN_TYPES.has(record.type)) return this.offChain(record);
    if (!this.entries.has(uuid)) this.entries.set(uuid, this.entry(record, uuid, line));
  }

  end(): void {
    const { file, facts } = this;
    const sessionId = facts.sessionId ?? TRANSCRIPT_PATH.exec(file)?.[1];
    if (this.entries.size === 0) return this.notes.skip("files without a conversation");
    if (!sessionId)
      return this.notes.warn({ file, line: null, message: "No record says which session this is, so it was skipped." });

    const message = "The record is its own ancestor. The link to its parent was ignored.";
    const ordered = inOrder(this.entries, ({ line }) => this.notes.warn({ file, line, message }));
    for (const entry of ordered) {
      // The oldest layout has subagents inline and without ids, so each is known by its first record.
      if (entry.agent === "") entry.agent = this.entries.get(entry.parent ?? "")?.agent || entry.identity;
    }
    const conversations = new Map<string | undefined, Entry[]>();
    for (const entry of ordered) {
      if (!conversations.get(entry.agent)?.push(entry)) conversations.set(entry.agent, [entry]);
    }
    for (const [agentId, entries] of conversations) {
      const startedAt = entries.find(({ kind, at }) => at && kind !== "filler")?.at;
      const firstPrompt = entries.find(({ kind }) => kind === "prompt");
      this.onThread({
        file,
        sessionId: safeId(sessionId),
        agentId,
        facts,
        startedAt,
        firstPrompt,
        moments: momentsOf(entries),
      });
    }
  }

  private entry(record: Fields, uuid: string, line: number): Entry {
    const { facts } = this;
    const message = fieldsOf(record.message);
    const blocks = listOf(message.content).map(fieldsOf);
    const results = blocks.filter(({ type }) => type === "tool_result");
    const kind = kindOf(record, message, results.length > 0);
    const copyOf = fieldsOf(record.forkedFrom);
    const entry: Entry = {
      uuid,
      parent: textOf(kind === "compaction" ? record.logicalParentUuid : record.parentUuid) ?? null,
      identity: safeId(textOf(copyOf.messageUuid) ?? uuid),
      line,
      at: timeOf(record.timestamp),
      kind,
      agent: record.isSidechain === true ? (textOf(record.agentId) ?? "") : undefined,
    };
    facts.cwd ??= textOf(record.cwd);
    facts.slug ??= textOf(record.slug);
    facts.background ||= record.sessionKind === "bg";
    facts.forkedFrom = textOf(copyOf.sessionId) ?? facts.forkedFrom;
    if (copyOf.sessionId && kind !== "aside" && kind !== "filler" && kind !== "summary")
      facts.lastCopied = entry.identity;

    for (const block of results) this.result(block, record, entry.at);
    if (kind === "reply") entry.calls = this.calls(blocks, entry);
    else if (kind === "prompt") this.prompt(record, textIn(message.content), entry);
    else if (kind === "summary") entry.words = summaryIn(textIn(message.content));
    else if (kind === "filler") this.notification(textIn(message.content), entry.at);
    else this.aside(record, entry.at);
    return entry;
  }

  private calls(blocks: Fields[], entry: Entry): Call[] | undefined {
    let calls: Call[] | undefined;
    for (const [index, block] of blocks.entries()) {
      if (block.type !== "tool_use") continue;
      const id = textOf(block.id) ?? "";
      const purpose = purposeOf(textOf(block.name) ?? "unnamed", fieldsOf(block.input), this.facts.cwd);
      if (!purpose) {
        this.callsById.delete(id);
        this.idleCalls.add(id);
        continue;
      }
      // Only Anthropic's own ids are sure to be unique: a proxy or a redaction may give every call the same one.
      const key = /^toolu_\w{12,100}$/.test(id) ? id : safeId(`${entry.identity}:${index}`);
      const call: Call = Object.assign(purpose, { id, key, outcome: "unknown" as const });
      const early = this.earlyResults.get(id);
      if (early) answer(call, early);
      this.earlyResults.delete(id);
      this.callsById.set(id, call);
      (calls ??= []).push(call);
    }
    return calls;
  }

  private result(block: Fields, record: Fields, at: string | undefined): void {
    const id = textOf(block.tool_use_id) ?? "";
    const call = this.callsById.get(id);
    if (call) answer(call, readResult(block, fieldsOf(record.toolUseResult), at));
    else if (!this.idleCalls.has(id)) this.earlyResults.set(id, readResult(block, fieldsOf(record.toolUseResult), at));
  }

  private prompt(record: Fields, content: string, entry: Entry): void {
    entry.words = nameFrom(typedText(content));
    if (entry.agent !== undefined) entry.promptDigest = digestOfPrompt(content);
    const plan = textOf(record.planContent);
    if (!plan || this.facts.plan) return;
    const from = structuredClone(TRANSCRIPT_PATH.exec(content.slice(-200))?.[1]);
    this.facts.plan = { title: nameFrom(/^#+ (.+)/.exec(plan)?.[1]), summary: excerpt(plan), from };
  }

  private aside(record: Fields, at: string | undefined): void {
    const agentId = textOf(fieldsOf(record.data).agentId);
    const call = agentId ? this.callsById.get(textOf(record.parentToolUseID) ?? "") : undefined;
    if (call?.kind === "spawn") call.agentId ??= agentId;
    this.notification(textIn(fieldsOf(record.attachment).prompt), at);
  }

  private notification(text: string, at: string | undefined): void {
    if (!text.startsWith("<task-notification>")) return;
    for (const [, id = ""] of text.slice(0, 500).matchAll(/<(?:task-id|tool-use-id)>([\w-]+)</g)) {
      if (!this.facts.notified.has(id)) this.facts.notified.set(structuredClone(id), at);
    }
  }

  private offChain(record: Fields): void {
    const { facts } = this;
    facts.customTitle = nameFrom(record.customTitle) ?? facts.customTitle;
    facts.aiTitle = nameFrom(record.aiTitle) ?? facts.aiTitle;
    if (record.type === "fork-context-ref") facts.contextFrom = textOf(record.parentSessionId);
    else if (record.type === "continued-in") facts.continuedIn = otherSessionIn(record);
    else if (record.type === "queue-operation") this.notification(textIn(record.content), timeOf(record.timestamp));
    else if (!KNOWN_OFF_CHAIN.test(textOf(record.type)?.slice(0, 50) ?? ""))
      this.notes.skip("records of unknown kinds");
  }
}

/** The name of this record's field is not documented, so any session id but its own is taken. */
function otherSessionIn(record: Fields): string | undefined {
  const named = Object.entries(record).filter(([field]) => /session/i.test(field) && field !== "sessionId");
  return named.map(([, value]) => textOf(value)).find(Boolean);
}
