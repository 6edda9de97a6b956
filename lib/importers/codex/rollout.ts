import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { type Fields, fieldsOf, isFields, textOf, timeOf } from "../fields";
import type { FileReader, Notes } from "../format";
import { nameFrom, type Purpose, purposeOf, readResult, type Result, textIn } from "./calls";
import { countFrom, type Header, idFrom, readHeader } from "./header";

type Happening =
  | { kind: "turn"; id: string }
  | { kind: "turn-end"; interrupted: boolean }
  | { kind: "prompt"; words: string | undefined }
  | { kind: "call"; purpose: Purpose; result?: Result }
  | { kind: "compaction"; summary: string | undefined }
  | { kind: "rollback"; turns: number }
  /** The start of a file that takes the thread back to just after `after`, or to its start. */
  | { kind: "revert"; after: Item | undefined; inferred: boolean }
  | { kind: "return"; agentId: string };

/** A record that matters. Its key is the same in every copy, though a copy is stamped with a new time. */
export type Item = Happening & { key: string; at: string | undefined; ordinal?: number };

export type Rollout = {
  file: string;
  /** What a `history_base` calls it. A revert file has it only in its name. */
  id: string | undefined;
  header: Header;
  /** The headers that were copied into it, its parent's first. */
  ancestors: Header[];
  name: string | undefined;
  items: Item[];
};

export const RECORD_TYPES = new Set<unknown>([
  ...["session_meta", "response_item", "event_msg", "turn_context", "compacted"],
  ...["world_state", "token_usage_record"],
]);

const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const FILE_NAME = new RegExp(`rollout-[^/\\\\]*?(${UUID})(?:_(${UUID}))?\\.[^/\\\\]*$`);
const SUMMARY_PREFACE = /^Another language model started[^\n]*\n/;

export class RolloutReader implements FileReader {
  private readonly headers = new Map<string, Header>();
  private readonly items = new Map<string, Item>();
  private readonly calls = new Map<string, Item & { kind: "call" }>();
  private readonly counts = new Map<string, number>();
  private readonly seen = new Set<string>();
  private turn = "";
  private hasTurnIds = false;
  private headerIsLost = false;
  private name: string | undefined;

  constructor(
    private readonly file: string,
    private readonly notes: Notes,
    private readonly onRollout: (rollout: Rollout) => void,
  ) {}

  record(record: unknown, line: number): void {
    if (!isFields(record))
      return this.notes.warn({ file: this.file, line, message: "The line is not a record, and was skipped." });
    const payload = fieldsOf(record.payload);
    if (record.type === "session_meta") this.header(payload, record, line);
    else if (record.type === "response_item") this.responseItem(payload, record);
    else if (record.type === "event_msg") this.event(payload, record);
    else if (record.type === "turn_context") this.startTurn(idFrom(payload.turn_id), record);
    else if (record.type === "compacted") this.compaction(payload, record);
    else if (!RECORD_TYPES.has(record.type)) this.notes.skip("records of unknown kinds");
  }

  end(): void {
    const { file, name } = this;
    const [, namedThread, namedRollout] = FILE_NAME.exec(file) ?? [];
    const headers = [...this.headers.values()];
    // Without its own header, a fork would pass for the parent whose header it has copied.
    if (namedThread && this.headerIsLost && !this.headers.has(namedThread))
      headers.unshift({ threadId: namedThread, forkedFrom: headers[0]?.threadId, cwd: headers[0]?.cwd });
    const [header = namedThread ? { threadId: namedThread } : undefined, ...ancestors] = headers;
    if (!header)
      return this.notes.warn({ file, line: null, message: "No record says which thread this is, so it was skipped." });
    this.onRollout({ file, id: namedRollout, header, ancestors, name, items: [...this.items.values()] });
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
        return this.prompt(nameFrom(payload.message), record);
      case "item_completed": {
        const { type, content } = fieldsOf(payload.item);
        return type === "UserMessage" ? this.prompt(nameFrom(textIn(content)), record) : undefined;
      }
      case "thread_rolled_back":
        return this.add({ kind: "rollback", turns: countFrom(payload.num_turns) ?? 1 }, record);
      case "thread_name_updated": {
        const [own] = this.headers.keys();
        if ((idFrom(payload.thread_id) ?? own) === own) this.name = nameFrom(payload.thread_name) ?? this.name;
      }
    }
  }

  private responseItem(payload: Fields, record: Fields): void {
    const callId = idFrom(payload.call_id) ?? "";
    switch (payload.type) {
      case "function_call":
      case "custom_tool_call":
      case "local_shell_call": {
        const [own] = this.headers.values();
        const purpose = purposeOf(payload, own?.cwd);
        this.calls.delete(callId);
        if (!purpose) return;
        // A local model may number its calls from one in every turn.
        const key = keyOf(this.turn, callId || this.count("call"));
        const known = this.items.get(key);
        const call = known?.kind === "call" ? known : { kind: "call" as const, purpose, key, ...placeOf(record) };
        this.items.set(key, call);
        this.calls.set(callId, call);
        return;
      }
      case "function_call_output":
      case "custom_tool_call_output": {
        const call = this.calls.get(callId);
        if (call) call.result ??= readResult(payload.output);
        return;
      }
      case "message": {
        const text = payload.role === "user" ? textIn(payload.content).slice(0, 300) : "";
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

  private prompt(words: string | undefined, record: Fields): void {
    // The oldest versions give turns no id, so a turn is known by its prompt and by those before it.
    if (!this.hasTurnIds && this.isNew("turn", words, record.timestamp))
      this.startTurn(keyOf(this.turn, words ?? ""), record, false);
    this.add({ kind: "prompt", words }, record, words);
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

function placeOf({ timestamp, ordinal }: Fields): Pick<Item, "at" | "ordinal"> {
  return { at: timeOf(timestamp), ordinal: countFrom(ordinal) };
}
