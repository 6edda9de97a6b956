import { keyOf } from "@/lib/contract/digest";
import { EXCERPT } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { excerptOf } from "../texts";
import { compare } from "../weave";
import { type Call, callOf } from "./calls";

export type Warn = (message: string) => void;

/** A session as `opencode export` prints it. Each of `removals` lists the messages that were deleted together. */
export type Saved = { file: string; info: Fields; messages: Iterable<unknown>; removals: string[][] };

export type TimedCall = Call & { key: string; at: string; endedAt: string | undefined };

export type Message = {
  kind: "prompt" | "reply" | "summary" | "user-command" | "other";
  id: unknown;
  key: string;
  at: string;
  endedAt: string | undefined;
  words?: string;
  /** For a reply that ended its turn: whether it got to finish. */
  finished?: boolean;
  calls: TimedCall[];
};

export type Item = Message | { kind: "rewind"; key: string; at: string | undefined; firstUndone: Message };

export type Transcript = {
  id: string;
  file: string;
  parent: string | undefined;
  title: string | undefined;
  agent: string | undefined;
  cwd: string | undefined;
  at: string | undefined;
  updated: number;
  lastAt: string | undefined;
  items: Item[];
};

/** A smaller number is not in milliseconds. */
const FIRST_TIME = Date.UTC(2000, 0);
const LAST_TIME = Date.UTC(9999, 0);
const UNTITLED = /^(?:New|Child) session - \d{4}-/;
const USER_COMMAND = "The following tool was executed by the user";

function timeFrom(milliseconds: unknown): string | undefined {
  const isTime = typeof milliseconds === "number" && milliseconds > FIRST_TIME && milliseconds < LAST_TIME;
  return isTime ? new Date(milliseconds).toISOString() : undefined;
}

export function transcriptOf({ file, info, messages: saved, removals }: Saved, warn: Warn): Transcript {
  const id = safeId(String(info.id));
  const [cwd, parent, title] = [info.directory, info.parentID, info.title].map(textOf);
  const { created, updated } = fieldsOf(info.time);
  const byId = new Map<unknown, Message>();
  for (const record of saved) {
    const message = messageOf(fieldsOf(record), cwd);
    if (message) byId.set(message.id ?? message, message);
    else warn(`A message of session ${id} has no valid role or time, and was skipped.`);
  }
  const messages = [...byId.values()].sort((a, b) => compare(a.at, b.at));
  giveKeys(messages, parent ? id : "");

  const undone = removals.map((ids) => ids.flatMap((removed) => byId.get(removed) ?? []));
  // Until the next prompt, undone messages are only hidden.
  const { messageID } = fieldsOf(info.revert);
  const hidden = messageID ? messages.findIndex((message) => message.id === messageID) : -1;
  if (hidden !== -1) undone.push(messages.slice(hidden));

  const last = messages.at(-1);
  return {
    id,
    file,
    parent: parent && safeId(parent),
    title:
      title && !UNTITLED.test(title) ? excerptOf(title.replace(/ \(@\S+ subagent\)$/, ""), EXCERPT.name) : undefined,
    agent: excerptOf(info.agent, EXCERPT.name),
    cwd,
    at: timeFrom(created) ?? messages[0]?.at,
    updated: typeof updated === "number" ? updated : 0,
    lastAt: last?.endedAt ?? last?.at,
    items: withRewinds(messages, undone, id, timeFrom(updated)),
  };
}

function messageOf({ info, parts: listed }: Fields, cwd: string | undefined): Message | undefined {
  const { id, role, time, summary, finish, error } = fieldsOf(info);
  const { created, completed } = fieldsOf(time);
  const at = timeFrom(created);
  if (!at || (role !== "user" && role !== "assistant")) return undefined;
  const parts = listOf(listed).map(fieldsOf);
  const words = (): string | undefined =>
    excerptOf(
      parts.find((part) => part.type === "text" && !part.synthetic && !part.ignored && textOf(part.text))?.text,
    );
  const message: Message = { kind: "other", id, key: `${role}:${at}`, at, endedAt: timeFrom(completed), calls: [] };

  if (role === "user") {
    if (parts.some(({ text, synthetic }) => synthetic && text === USER_COMMAND))
      return { ...message, kind: "user-command" };
    const typed = words();
    return typed ? { ...message, kind: "prompt", words: typed } : message;
  }
  if (summary === true) return finish && !error ? { ...message, kind: "summary", words: words() } : message;
  const calls = parts.flatMap((part, index): TimedCall[] => {
    const call = part.type === "tool" && callOf(part, cwd);
    if (!call) return [];
    const { start, end } = fieldsOf(fieldsOf(part.state).time);
    // Some providers number each reply's calls from one.
    const key = safeId(`${at}:${textOf(part.callID) ?? index}`);
    return [{ ...call, key, at: timeFrom(start) ?? at, endedAt: timeFrom(end) }];
  });
  const goesOn = !finish || finish === "tool-calls" || finish === "unknown";
  return { ...message, kind: "reply", calls, finished: error ? false : goesOn ? undefined : true };
}

/** A fork gives its copies new ids, so a message goes by its time and its prompt. A subagent's are never copied. */
function giveKeys(messages: Message[], subagent: string): void {
  let turn = "";
  for (const message of messages) {
    if (message.kind === "prompt" || !turn) turn = keyOf(subagent, message.at, message.words ?? "");
    message.key = `${turn}:${message.key}`;
    if (subagent) for (const call of message.calls) call.key = safeId(`${subagent}:${call.key}`);
  }
}

/** A rewind follows the last message that it undid. One that undid no reply is only an edited prompt. */
function withRewinds(messages: Message[], undone: Message[][], id: string, updatedAt: string | undefined): Item[] {
  const firstByLast = new Map<Message | undefined, Message | undefined>();
  for (const group of undone.filter((some) => some.some(({ kind }) => kind === "reply"))) {
    group.sort((a, b) => compare(a.at, b.at));
    firstByLast.set(group.at(-1), group[0]);
  }
  return messages.flatMap((message, index): Item[] => {
    const firstUndone = firstByLast.get(message);
    if (!firstUndone) return [message];
    const at = messages[index + 1]?.at ?? updatedAt;
    return [message, { kind: "rewind", key: keyOf(id, firstUndone.key), at, firstUndone }];
  });
}
