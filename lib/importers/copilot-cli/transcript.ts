import { EXCERPT } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { MAX_REFS } from "@/lib/contract/recording/observations";
import { type Fields, fieldsOf, textOf, timeOf } from "../fields";
import type { FileReader, Notes } from "../format";
import { UUID } from "../sessions/session-id";
import { excerptOf } from "../texts";
import { exitOf, type Purpose, purposeOf, type Result, resultOf } from "./calls";

type Happening =
  | { kind: "prompt"; words: string | undefined }
  | { kind: "reply" }
  | { kind: "call"; purpose: Purpose; result?: Result; byUser?: boolean }
  | { kind: "compaction"; summary: string | undefined }
  | { kind: "spawn"; subagent: string; name: string | undefined; role: string | undefined; asked: string | undefined }
  | { kind: "end"; subagent: string; returned: boolean }
  /** What came before it was copied from the session `from` into the session `to`. */
  | { kind: "fork"; from: string; to: string };

/** `agent` is the subagent in which it happened, as the id of the call that started that one. */
export type Item = Happening & { key: string; at: string | undefined; agent: string | undefined };

export type Transcript = {
  id: string;
  file: string;
  at: string | undefined;
  lastAt: string | undefined;
  cwd?: string;
  repository?: string;
  branches: string[];
  /** Known only from the part that a fork copied. */
  provisional?: boolean;
  items: Item[];
};

type Call = Item & { kind: "call" };

const UUIDS = new RegExp(UUID, "g");
const IN_BRACKETS = /\(([0-9a-f-]{36})\)/g;

/** Reads one events.jsonl. */
export class TranscriptReader implements FileReader {
  private readonly transcript: Transcript;
  private readonly seen = new Set<string>();
  private readonly branches = new Set<string>();
  private readonly subagents = new Map<unknown, string>();
  private readonly unanswered = new Map<unknown, Call>();
  /** The commands that have not finished, by their shell. */
  private readonly running = new Map<unknown, Call>();

  constructor(
    file: string,
    private readonly notes: Notes,
    private readonly keep: (transcript: Transcript) => void,
  ) {
    this.transcript = { id: "", file, at: undefined, lastAt: undefined, branches: [], items: [] };
  }

  record(record: unknown, line: number): void {
    const { type, id, timestamp, data: fields, agentId } = fieldsOf(record);
    const { transcript } = this;
    if (typeof type !== "string" || typeof id !== "string")
      return this.notes.warn({ file: transcript.file, line, message: "The record is no event, and was skipped." });
    // A fork's start has the id of the original's.
    if (this.seen.has(id) && type !== "session.start") return;
    this.seen.add(id);
    const [data, at] = [fieldsOf(fields), timeOf(timestamp)];
    if (at && at > (transcript.lastAt ?? "")) transcript.lastAt = at;
    const happening = this.read(type, data, agentId);
    if (!happening) return;
    // A subagent's start is its caller's doing, though it bears the subagent's own id.
    const agent =
      happening.kind === "spawn"
        ? (this.unanswered.get(data.toolCallId)?.agent ?? this.subagents.get(data.parentId))
        : (this.subagents.get(agentId) ?? textOf(data.parentToolCallId));
    const item: Item = { ...happening, key: safeId(id), at, agent };
    transcript.items.push(item);
    if (item.kind === "call") this.unanswered.set(data.toolCallId, item);
  }

  end(): void {
    const { transcript } = this;
    const { file, items } = transcript;
    transcript.id ||= file.match(UUIDS)?.at(-1) ?? "";
    if (!transcript.id) {
      const message = "It does not say which session of Copilot CLI it is. Import it from the session's own folder.";
      return this.notes.warn({ file, line: null, message });
    }
    this.keep({ ...transcript, at: transcript.at ?? items[0]?.at, branches: [...this.branches] });
  }

  private read(type: string, data: Fields, agentId: unknown): Happening | void {
    const subagent = textOf(data.toolCallId);
    switch (type) {
      case "session.start": {
        const id = textOf(data.sessionId);
        this.transcript.id ||= id ? safeId(id) : "";
        this.transcript.at ??= timeOf(data.startTime);
        return this.locate(fieldsOf(data.context));
      }
      case "session.resume":
        return this.locate(fieldsOf(data.context));
      case "session.context_changed":
        return this.locate(data);
      case "session.info":
        return data.infoType === "fork" ? forkIn(textOf(data.message) ?? "") : undefined;
      case "user.message":
        return { kind: "prompt", words: excerptOf(data.content) };
      case "assistant.message":
        return { kind: "reply" };
      case "tool.execution_start": {
        const purpose = purposeOf(data, this.transcript.cwd);
        return purpose ? { kind: "call", purpose } : undefined;
      }
      case "tool.execution_complete":
        return this.answer(data);
      case "system.notification": {
        const { type: notice, shellId, exitCode } = fieldsOf(data.kind);
        if (notice === "shell_completed") this.follow(shellId, exitOf(exitCode));
        return;
      }
      case "session.compaction_complete":
        return data.success === true ? { kind: "compaction", summary: excerptOf(data.summaryContent) } : undefined;
      case "subagent.started": {
        if (!subagent) return;
        if (agentId) this.subagents.set(agentId, subagent);
        const purpose = this.unanswered.get(subagent)?.purpose;
        const [name, role] = [data.agentDescription ?? data.agentDisplayName, data.agentName].map((text) =>
          excerptOf(text, EXCERPT.name),
        );
        return { kind: "spawn", subagent, name, role, asked: purpose?.kind === "task" ? purpose.asked : undefined };
      }
      case "subagent.completed":
      case "subagent.failed":
        if (subagent) return { kind: "end", subagent, returned: type === "subagent.completed" && !data.cancelled };
    }
  }

  private locate({ cwd, branch, repository, repositoryHost }: Fields): void {
    const [name, host, branchName] = [textOf(repository), textOf(repositoryHost), excerptOf(branch, EXCERPT.name)];
    this.transcript.cwd ??= textOf(cwd);
    if (name) this.transcript.repository ??= `https://${host ?? "github.com"}/${name}`;
    if (branchName) this.branches.add(branchName);
  }

  private answer(data: Fields): void {
    const call = this.unanswered.get(data.toolCallId);
    if (!call) return;
    this.unanswered.delete(data.toolCallId);
    call.result = resultOf(data, call.purpose);
    call.byUser = data.isUserRequested === true;
    if (call.purpose.kind !== "poll") {
      if (call.result.shell) this.running.set(call.result.shell, call);
    } else if (data.success !== false) {
      this.follow(call.purpose.shell, call.result);
      if (!call.result.shell) this.running.delete(call.purpose.shell);
    }
  }

  /** A slow command answers at once that it is running, and the rest of its result comes later. */
  private follow(shell: unknown, { outcome, receipt, refs = [] }: Result): void {
    const call = this.running.get(shell);
    if (!call?.result) return;
    const commits = [...new Set([...(call.result.refs ?? []), ...refs])].slice(0, MAX_REFS);
    call.result = { outcome, receipt: receipt ?? call.result.receipt, refs: commits.length > 0 ? commits : undefined };
  }
}

/** The copy has the notice `Forked from "name" (id) as "name" (id).` */
function forkIn(notice: string): Happening | undefined {
  const ids = notice.startsWith("Forked from") ? Array.from(notice.matchAll(IN_BRACKETS), ([, id = ""]) => id) : [];
  const [from, to] = [ids[0], ids.at(-1)];
  return from && to && from !== to ? { kind: "fork", from: safeId(from), to: safeId(to) } : undefined;
}
