import { keyOf } from "@/lib/contract/digest";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/observations";
import { ON_RECORD, REFUSAL_PREFIX } from "@/lib/runtimes/traces";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { tryParse } from "../reading/try-parse";
import { type Act, toolEffect } from "../tool-effect";

/** A tool message. A replay answers the same call again, so it is the message that is the effect. */
export type Answer = Act & {
  key: string;
  failed: boolean;
  receipt: string | undefined;
  /** A connected graph's gate answered or refused the call, so Stemma knows of it first hand. */
  onRecord: boolean;
};

export type Conversation = {
  /** The id of its first message. */
  opening: string | undefined;
  firstPrompt: string | undefined;
  answers: Answer[];
  unanswered: (Act & { key: string })[];
};

type Call = { message: Fields; id: string; name: string; input: unknown };

/** Tools of LangChain's own agents that change nothing outside the graph's state. */
const CHANGES_NOTHING = new Set(["write_todos", "ls", "glob", "grep", "task"]);

/** As a tool node words what a gated tool has thrown. */
const REFUSAL = new RegExp(`^\\w*Error: ${REFUSAL_PREFIX}`);

/** Every checkpoint repeats the messages of those before it, so each answer is read and kept once. */
export class MessageReader {
  private readonly answers = new Map<string, Answer | null>();

  read(list: unknown[]): Conversation {
    const messages = list.map(unwrap);
    const calls = new Map<string, Call>();
    const answers: Answer[] = [];
    for (const message of messages) {
      for (const call of callsIn(message)) calls.set(call.id, call);
      const callId = textOf(message.tool_call_id);
      if (!callId) continue;
      const answer = this.answer(message, callId, calls.get(callId));
      if (answer) answers.push(answer);
      calls.delete(callId);
    }
    const unanswered = [...calls.values()].flatMap(({ message, id, name, input }) => {
      const act = actOf(name, input);
      return act ? [{ ...act, key: keyOf(idOf(message) ?? "", safeId(id)) }] : [];
    });
    const prompt = messages.find(({ type, role }) => type === "human" || role === "user");
    const firstPrompt = excerpt(textIn(prompt?.content), EXCERPT.name) || undefined;
    return { opening: idOf(messages[0] ?? {}), firstPrompt, answers, unanswered };
  }

  private answer(message: Fields, callId: string, call: Call | undefined): Answer | null {
    const content = textIn(message.content);
    const key = idOf(message) ?? keyOf(safeId(callId), excerpt(content));
    // An id that a program chose, such as "3", may stand for something else in another thread.
    const identity = `${key} ${callId} ${content.slice(0, 100)}`;
    const known = this.answers.get(identity);
    if (known !== undefined) return known;
    const act = actOf(call?.name ?? textOf(message.name) ?? "unnamed", call?.input);
    const onRecord = fieldsOf(message.metadata).stemma === ON_RECORD.stemma || REFUSAL.test(content);
    const failed = message.status === "error";
    const answer = act && { ...act, key, failed, onRecord, receipt: excerpt(content) || undefined };
    this.answers.set(structuredClone(identity), answer);
    return answer;
  }
}

/** A message is flat, or wrapped as `{lc, id, kwargs}`, or as `{type, data}`. */
function unwrap(value: unknown): Fields {
  const message = fieldsOf(value);
  if (message.lc === undefined) return message.data ? { type: message.type, ...fieldsOf(message.data) } : message;
  return { type: listOf(message.id).at(-1) === "HumanMessage" ? "human" : undefined, ...fieldsOf(message.kwargs) };
}

function callsIn(message: Fields): Call[] {
  return listOf(message.tool_calls)
    .map(fieldsOf)
    .map(({ id, name, args, function: openAi }) => ({
      message,
      id: textOf(id) ?? "",
      name: textOf(name) ?? textOf(fieldsOf(openAi).name) ?? "unnamed",
      input: args ?? fieldsOf(openAi).arguments,
    }));
}

function actOf(tool: string, input: unknown): Act | null {
  return CHANGES_NOTHING.has(tool)
    ? null
    : toolEffect(tool, fieldsOf(typeof input === "string" ? tryParse(input) : input));
}

function idOf({ id }: Fields): string | undefined {
  const text = textOf(id);
  return text && safeId(text);
}

function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .flatMap((block) => textOf(block) ?? textOf(fieldsOf(block).text) ?? [])
    .join("\n");
}
