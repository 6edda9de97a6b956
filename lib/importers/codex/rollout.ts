import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { type Fields, fieldsOf, isFields, textOf, timeOf } from "../fields";
import type { FileReader, Notes } from "../format";
import { UUID } from "../sessions/session-id";
import { nameFrom, textIn } from "../texts";
import { enveloped } from "./bare-records";
import { type Purpose, purposeOf } from "./calls";
import { CodeMode } from "./code-mode";
import { countFrom, type Header, idFrom, placeFrom, readHeader } from "./header";
import { readResult, type Result } from "./results";
import { requestIn } from "./words";

type Happening =
  /** `said` is its first message to the model, for a rollout that has no record of the prompt itself. */
  | { kind: "turn"; id: string; said?: string }
  | { kind: "turn-end"; interrupted: boolean }
  | { kind: "prompt"; words: string | undefined }
  /** `id` is what hooks know a script's call by. They know any other by its key. */
  | { kind: "call"; id?: string; purpose: Purpose; result?: Result }
  | { kind: "compaction"; summary: string | undefined }
  | { kind: "rollback"; turns: number }
  /** The start of a file that takes the thread back to just after `after`, or to its start. */
  | { kind: "revert"; after: Item | undefined; inferred: boolean }
  | { kind: "return"; agentId: string };

export type Place = { at: string | undefined; ordinal?: number };

/** A record that matters. Its key is the same in every copy, though a copy is stamped with a new time. */
export type Item = Happening & Place & { key: string };

export type Call = Item & { kind: "call" };

export type Rollout = {
  file: string;
  /** What a `history_base` calls it. A revert file has it only in its name. */
  id: string | undefined;
  header: Header;
  /** The headers that were copied into it, its parent's first. */
  ancestors: Header[];
  /** Each with the thread that it says it is for, and how many items came before it. */
  titles: { text: string; threadId: string | undefined; after: number }[];
  /** The first message to the model, if it came before any turn. */
  said: string | undefined;
  lastAt: string | undefined;
  items: Item[];
};

export const RECORD_TYPES = new Set<unknown>([
  ...["session_meta", "response_item", "event_msg", "turn_context", "compacted"],
  ...["world_state", "token_usage_record"],
]);

const FILE_NAME = new RegExp(`rollout-[^/\\\\]*?(${UUID})(?:_(${UUID}))?\\.[^/\\\\]*$`);
const SUMMARY_PREFACE = /^Another language model started[^\n]*\n/;

export class RolloutReader implements FileReader {
  private readonly headers = new Map<string, Header>();
  private readonly items = new Map<string, Item>();
  private readonly calls = new Map<string, Call>();
  private readonly codeMode = new CodeMode(this.items);
  private readonly titles: Rollout["titles"] = [];
  private readonly counts = new Map<string, number>();
  private readonly seen = new Set<string>();
  private turn = "";
  private hasTurnIds = false;
  private headerIsLost = false;
  private said: string | undefined;
  private lastAt: string | undefined;

  constructor(
    private readonly file: string,
    private readonly notes: Notes,
    private readonly onRollout: (rollout: Rollout) => void,
  ) {}

  record(record: unknown, line: number): void {
    if (!isFields(record))
      return this.notes.warn({ file: this.file, line, message: "The line is not a record, and was skipped." });
    if (record.payload) this.envelope(record, line);
    else for (const each of enveloped(record)) this.envelope(each, line);
  }

  end(): void {
    const { file, titles, said, lastAt } = this;
    this.codeMode.end();
    const [, namedThread, namedRollout] = FILE_NAME.exec(file) ?? [];
    const headers = [...this.headers.values()];
    // Without its own header, a fork would pass for the parent whose header it has copied.
    if (namedThread && this.headerIsLost && !this.headers.has(namedThread))
      headers.unshift({ threadId: namedThread, forkedFrom: headers[0]?.threadId, cwd: headers[0]?.cwd });
    const [header = namedThread ? { threadId: namedThread } : undefined, ...ancestors] = headers;
    if (!header)
      return this.notes.warn({ file, line: null, message: "No record says which thread this is, so it was skipped." });
    const items = [...this.items.values()];
    this.onRollout({ file, id: namedRollout, header, ancestors, titles, said, lastAt, items });
  }

  private envelope(record: Fields, line: number): void {
    const payload = fieldsOf(record.payload);
    const at = timeOf(record.timestamp);
    if (at && at > (this.lastAt ?? "")) this.lastAt = at;
    if (record.type === "session_meta") this.header(payload, record, line);
    else if (record.type === "response_item") this.responseItem(payload, record);
    else if (record.type === "event_msg") this.event(payload, record);
    else if (record.type === "turn_context") this.context(payload, record);
    else if (record.type === "compacted") this.compaction(payload, record);
    else if (!RECORD_TYPES.has(record.type)) this.notes.skip("records of unknown kinds");
  }

  private get own(): Header | undefined {
    return this.headers.values().next().value;
  }

  private context({ turn_id: turn, cwd }: Fields, record: Fields): void {
    if (this.own) this.own.cwd ??= placeFrom(cwd);
    this.startTurn(idFrom(turn), record);
  }

  private header(payload: Fields, record: Fields, line: number): void {
    const header = readHeader(payload, timeOf(record.timestamp));
    if (this.headers.size === 0 && (line > 1 || !header)) this.headerIsLost = true;
    if (header && !this.headers.has(header.threadId)) this.headers.set(header.threadId, header);
  }

  private event(payload: Fields, record: Fields): void {
    switch (payload.type) {
      case "task_started":
      case "turn_started":
        return this.startTurn(idFrom(payload.turn_id), record);
      case "task_complete":
      case "turn_complete":
      case "turn_aborted":
        return this.add({ kind: "turn-end", interrupted: payload.type === "turn_aborted" }, record);
      case "user_message":
        return this.prompt(textOf(payload.message), record);
      case "item_completed": {
        const item = fieldsOf(payload.item);
        if (item.type === "UserMessage") return this.prompt(textIn(item.content), record);
        return this.codeMode.record(item, placeOf(record), this.own?.cwd);
      }
      case "thread_rolled_back":
        return this.add({ kind: "rollback", turns: countFrom(payload.num_turns) ?? 1 }, record);
      case "thread_name_updated": {
        const text = nameFrom(requestIn(payload.thread_name));
        if (text) this.titles.push({ text, threadId: idFrom(payload.thread_id), after: this.items.size });
        return;
      }
      default:
        this.codeMode.record(payload, placeOf(record), this.own?.cwd);
    }
  }

  private responseItem(payload: Fields, record: Fields): void {
    const callId = idFrom(payload.call_id) ?? "";
    switch (payload.type) {
      case "function_call":
      case "custom_tool_call":
      case "local_shell_call": {
        const cwd = this.own?.cwd;
        // A local model may number its calls from one in every turn.
        const keyOfCall = (): string => keyOf(this.turn, callId || this.count("call"));
        this.calls.delete(callId);
        if (this.codeMode.call(payload, callId, keyOfCall, placeOf(record), cwd)) return;
        const purpose = purposeOf(payload, cwd);
        if (!purpose) return;
        const key = keyOfCall();
        const known = this.items.get(key);
        const call = known?.kind === "call" ? known : { kind: "call" as const, purpose, key, ...placeOf(record) };
        this.items.set(key, call);
        this.calls.set(callId, call);
        return;
      }
      case "function_call_output":
      case "local_shell_call_output":
      case "custom_tool_call_output": {
        const call = this.calls.get(callId);
        if (call) call.result ??= readResult(payload.output);
        else this.codeMode.output(callId, payload.output);
        return;
      }
      case "message": {
        if (payload.role !== "user") return;
        const turn = this.items.get(this.turn);
        if (turn?.kind === "turn") turn.said ??= requestIn(payload.content);
        else this.said ??= requestIn(payload.content);
        const text = textIn(payload.content).slice(0, 300);
        const agentId = idFrom(/^<subagent_notification>[^]*?"agent_(?:path|id)": ?"([^"]+)"/.exec(text)?.[1]);
        if (agentId) this.add({ kind: "return", agentId: structuredClone(agentId) }, record, agentId);
      }
    }
  }

  private startTurn(id: string | undefined, record: Fields, stated = true): void {
    if (!id) return;
    this.turn = id;
    this.hasTurnIds ||= stated;
    if (!this.items.has(id)) this.items.set(id, { kind: "turn", id, key: id, ...placeOf(record) });
  }

  private prompt(message: string | undefined, record: Fields): void {
    const start = nameFrom(message);
    // The oldest versions give turns no id, so a turn is known by its prompt and by those before it.
    if (!this.hasTurnIds && this.isNew("turn", start, record.timestamp))
      this.startTurn(keyOf(this.turn, start ?? ""), record, false);
    this.add({ kind: "prompt", words: requestIn(message) }, record, start);
  }

  private compaction({ message }: Fields, record: Fields): void {
    const summary = excerpt(textOf(message)?.replace(SUMMARY_PREFACE, "") ?? "") || undefined;
    this.add({ kind: "compaction", summary }, record);
  }

  private add(happening: Happening, record: Fields, detail?: string): void {
    const place = placeOf(record);
    if (!this.isNew(happening.kind, this.hasTurnIds && this.turn, place, detail)) return;
    const key = keyOf(this.turn, happening.kind, this.count(happening.kind));
    this.items.set(key, { ...happening, key, ...place });
  }

  /** False for a record that the file repeats. */
  private isNew(...signature: unknown[]): boolean {
    return this.seen.size < this.seen.add(JSON.stringify(signature)).size;
  }

  private count(kind: string): number {
    const count = (this.counts.get(`${this.turn} ${kind}`) ?? 0) + 1;
    this.counts.set(`${this.turn} ${kind}`, count);
    return count;
  }
}

function placeOf({ timestamp, ordinal }: Fields): Place {
  return { at: timeOf(timestamp), ordinal: countFrom(ordinal) };
}
