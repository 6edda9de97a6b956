import { excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { type Fields, fieldsOf, isFields, listOf, textOf, timeOf } from "../fields";
import type { FileReader, Notes } from "../format";
import { undated, UUID } from "../sessions/session-id";
import { nameFrom, textIn } from "../texts";
import { answer, type Call, digestOfPrompt, purposeOf, readResult, type Result } from "./calls";
import { CHAIN_TYPES, type Entry, kindOf, summaryIn } from "./entries";
import { type Notice, noticesInMessage, noticesInResult } from "./notices";
import { requestIn } from "./requests";

/** What a file says of the session as a whole. */
export type Facts = {
  customTitle?: string;
  aiTitle?: string;
  slug?: string;
  background?: boolean;
  forkedFrom?: string;
  /** The identity of the last record that `forkedFrom` marks as a copy. */
  lastCopied?: string;
  continuedIn?: string;
  /** A subagent that began with this session's context. */
  contextFrom?: string;
  /** The id with which its records are stamped, if that has a date before it. */
  datedId?: string;
};

/** What one file holds of one session. */
export type Part = {
  file: string;
  sessionId: string;
  /** Set if the whole file is one subagent's. */
  agentId: string | undefined;
  lastAt: string | undefined;
  facts: Facts;
  entries: Map<string, Entry>;
  /** Results whose calls are not in this file, by the call's id. */
  looseResults: Map<string, Result>;
  notices: Notice[];
  /** For each run of a workflow, the ids that its notice may have. */
  runs: Map<string, string[]>;
};

const TRANSCRIPT_PATH = new RegExp(`(${UUID})\\.jsonl\\s*$`);
const KNOWN_OFF_CHAIN =
  /^(?:summary|file-history-snapshot|queue-operation|last-prompt|permission-mode|pr-link|agent-|bridge-|.*-title$)/;

export class TranscriptReader implements FileReader {
  private readonly entries = new Map<string, Entry>();
  private readonly facts: Facts = {};
  /** By the session that each is stamped with, which need not be this one. */
  private readonly titles = new Map<string | undefined, Pick<Facts, "customTitle" | "aiTitle">>();
  private readonly datedIds = new Map<string | undefined, string | undefined>();
  private readonly notices: Notice[] = [];
  private readonly runs = new Map<string, string[]>();
  /** One copy of each text that every record repeats. */
  private readonly repeated = new Map<string | undefined, string | undefined>();
  private offChainStamp: string | undefined;
  private readonly callsById = new Map<string, Call>();
  /** The calls that change nothing, whose results need not be read. */
  private readonly idleCalls = new Set<string>();
  private readonly earlyResults = new Map<string, Result>();

  constructor(
    private readonly file: string,
    private readonly notes: Notes,
    private readonly onPart: (part: Part) => void,
  ) {}

  record(record: unknown, line: number): void {
    if (!isFields(record))
      return this.notes.warn({ file: this.file, line, message: "The line is not a record, and was skipped." });
    const uuid = textOf(record.uuid);
    if (!uuid || !CHAIN_TYPES.has(record.type)) return this.offChain(record);
    if (!this.entries.has(uuid)) this.entries.set(uuid, this.entry(record, uuid, line));
  }

  end(): void {
    const { file, notices, runs } = this;
    if (this.entries.size === 0) return this.notes.skip("files without a conversation");
    for (const entries of cutAtPlans(this.entries)) {
      const all = [...entries.values()];
      // The first records may be the previous session's, and those off the chain may be any session's.
      const stamp =
        all.findLast((entry) => entry.stamp)?.stamp ?? TRANSCRIPT_PATH.exec(file)?.[1] ?? this.offChainStamp;
      if (!stamp)
        return this.notes.warn({
          file,
          line: null,
          message: "No record says which session this is, so it was skipped.",
        });
      const agentId = all[0]?.agent;
      this.onPart({
        file,
        sessionId: safeId(stamp),
        agentId: agentId && all.every(({ agent }) => agent === agentId) ? agentId : undefined,
        lastAt: all.findLast(({ at }) => at)?.at,
        facts: {
          ...this.facts,
          ...this.titles.get(undefined),
          ...this.titles.get(stamp),
          datedId: this.datedIds.get(stamp),
        },
        entries,
        looseResults: this.earlyResults,
        notices,
        runs,
      });
    }
  }

  private once(value: unknown): string | undefined {
    const text = textOf(value);
    if (!this.repeated.has(text)) this.repeated.set(text, text);
    return this.repeated.get(text);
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
      stamp: this.once(sessionIn(record.sessionId)),
      cwd: this.once(record.cwd),
      branch: this.once(record.gitBranch),
    };
    if (entry.stamp && entry.stamp !== record.sessionId) this.datedIds.set(entry.stamp, textOf(record.sessionId));
    facts.slug ??= textOf(record.slug);
    facts.background ||= record.sessionKind === "bg";
    facts.forkedFrom = sessionIn(copyOf.sessionId) ?? facts.forkedFrom;
    if (copyOf.sessionId && kind !== "aside" && kind !== "filler" && kind !== "summary")
      facts.lastCopied = entry.identity;

    for (const block of results) this.result(block, record, entry.at);
    if (kind === "reply") entry.calls = this.calls(blocks, entry);
    else if (kind === "summary") entry.words = summaryIn(textIn(message.content));
    else if (record.type === "user") this.said(record, textIn(message.content), entry, results.length > 0);
    else this.aside(record, entry.at);
    return entry;
  }

  private calls(blocks: Fields[], entry: Entry): Call[] | undefined {
    let calls: Call[] | undefined;
    for (const [index, block] of blocks.entries()) {
      if (block.type !== "tool_use") continue;
      const id = textOf(block.id) ?? "";
      const purpose = purposeOf(textOf(block.name) ?? "unnamed", fieldsOf(block.input));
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
    const text = textIn(block.content);
    const details = fieldsOf(record.toolUseResult);
    if (call) answer(call, readResult(block, record, text, at));
    else if (!this.idleCalls.has(id)) this.earlyResults.set(id, readResult(block, record, text, at));
    for (const notice of noticesInResult(text, details, at)) this.notices.push(notice);
    const run = textOf(details.runId);
    if (run) this.runs.set(run, [id, textOf(details.taskId) ?? id]);
  }

  private said(record: Fields, content: string, entry: Entry, hasResult: boolean): void {
    this.notification(content, entry.at);
    if (entry.agent !== undefined && content.startsWith("<fork-boilerplate>")) {
      entry.startsFork = true;
      entry.kind = "prompt";
    } else if (hasResult || record.isMeta === true) return;
    if (/^<(?:local-command|bash)-std/.test(content)) entry.ranLocally = true;
    entry.words = excerpt(requestIn(content) ?? "") || undefined;
    if (entry.agent !== undefined && entry.words) entry.promptDigest = digestOfPrompt(content);
    const plan = textOf(record.planContent);
    if (!plan || entry.kind !== "prompt") return;
    const from = structuredClone(TRANSCRIPT_PATH.exec(content.slice(-200))?.[1]);
    entry.plan = { title: nameFrom(/^#+ (.+)/.exec(plan)?.[1]), summary: excerpt(plan), from };
  }

  private aside(record: Fields, at: string | undefined): void {
    const agentId = textOf(fieldsOf(record.data).agentId);
    const call = agentId ? this.callsById.get(textOf(record.parentToolUseID) ?? "") : undefined;
    if (call?.kind === "spawn") call.agentId ??= agentId;
    this.notification(textIn(fieldsOf(record.attachment).prompt), at);
  }

  private notification(text: string, at: string | undefined): void {
    for (const notice of noticesInMessage(text, at)) this.notices.push(notice);
  }

  private offChain(record: Fields): void {
    const { facts } = this;
    const stamp = sessionIn(record.sessionId);
    this.offChainStamp ??= stamp;
    for (const field of ["customTitle", "aiTitle"] as const) {
      const title = nameFrom(record[field]);
      if (title) this.titles.set(stamp, { ...this.titles.get(stamp), [field]: title });
    }
    if (record.type === "fork-context-ref") facts.contextFrom = sessionIn(record.parentSessionId);
    else if (record.type === "continued-in") facts.continuedIn = otherSessionIn(record);
    else if (record.type === "queue-operation") this.notification(textIn(record.content), timeOf(record.timestamp));
    else if (!KNOWN_OFF_CHAIN.test(textOf(record.type)?.slice(0, 50) ?? ""))
      this.notes.skip("records of unknown kinds");
  }
}

/** The name of this record's field is not documented, so any session id but its own is taken. */
function otherSessionIn(record: Fields): string | undefined {
  const named = Object.entries(record).filter(([field]) => /session/i.test(field) && field !== "sessionId");
  return named.map(([, value]) => sessionIn(value)).find(Boolean);
}

function sessionIn(value: unknown): string | undefined {
  const id = textOf(value);
  return id && undated(id);
}

/** A plan may be carried into a new session that goes on in the old one's file. */
function cutAtPlans(entries: Map<string, Entry>): Map<string, Entry>[] {
  let piece = new Map<string, Entry>();
  const pieces = [piece];
  let planner: string | undefined;
  for (const [uuid, entry] of entries) {
    if (entry.plan && planner && entry.stamp && entry.stamp !== planner) {
      entry.plan.from ??= planner;
      planner = undefined;
      const next = new Map([...piece].filter(([, { stamp }]) => stamp === entry.stamp));
      for (const moved of next.keys()) piece.delete(moved);
      pieces.push((piece = next));
    }
    if (entry.kind === "reply") planner = entry.stamp;
    piece.set(uuid, entry);
  }
  return pieces;
}
