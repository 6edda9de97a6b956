import { keyOf } from "@/lib/contract/digest";
import { safeId } from "@/lib/contract/recording/ids";
import { ON_RECORD, REFUSAL_PREFIX } from "@/lib/runtimes/traces";
import { type Act, toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { tryParse } from "../reading/try-parse";
import { isPrinted, readPrinted } from "./printed";

/** `signature` is the same for the same arguments, in whatever order the model or the database put them. */
export type SignedAct = Act & { signature: string };

/** Its act is worked out only when it is needed, since every checkpoint repeats the call. */
export type Call = { id: string; messageId: string | undefined } & (
  { tool: string; input: unknown } | { act: SignedAct | null }
);

export type Outcome = "succeeded" | "failed" | "refused" | "unknown";

export type Message = {
  id: string | undefined;
  isPrompt: boolean;
  text: string;
  calls: Call[];
  /** For a tool message. `onRecord` if a connected graph's gate answered or refused the call. */
  answer?: { callId: string; tool: string; outcome: Outcome; onRecord: boolean };
};

/** Tools of LangChain's own agents that change nothing outside the graph's state. */
const CHANGES_NOTHING = new Set(["write_todos", "ls", "glob", "grep", "task"]);

/** As a tool node words what a gated tool has thrown. */
const GATE_REFUSAL = new RegExp(`^\\w*Error: ${REFUSAL_PREFIX}`);
/** What LangChain's middleware answers in place of a tool that it did not run. */
const NOT_RUN =
  /^(?:User rejected the tool call|Tool call limit exceeded|Tool call \S+ with id \S+ could not be executed)/;
/** Written afterwards for a call that was left without an answer. It may have run. */
const CANCELLED = /^Tool call \S+ (?:with id \S+ )?was cancell?ed/;
/** More than an excerpt looks at. */
const LONGEST_KEPT = 1000;

/** Undefined for one that Python printed, and that cannot be read. */
export function readMessage(value: unknown): Message | undefined {
  const fields = unwrap(value);
  if (!fields) return undefined;
  const { type, role, name, metadata } = fields;
  const [given, callId, text] = [textOf(fields.id), textOf(fields.tool_call_id), textIn(fields.content)];
  const id = given && safeId(given);
  const kind = type ?? role;
  const message: Message = {
    id,
    isPrompt: kind === "human" || kind === "user" || role === "user",
    text,
    calls: callsIn(fields, id),
  };
  if (!callId) return message;
  const onRecord = fieldsOf(metadata).stemma === ON_RECORD.stemma || GATE_REFUSAL.test(text);
  message.answer = { callId, tool: textOf(name) ?? "unnamed", outcome: outcomeOf(fields, text), onRecord };
  return message;
}

/** A copy that is small enough to keep. */
export function abridged(message: Message): Message {
  const text = structuredClone(message.text.trimStart().slice(0, LONGEST_KEPT));
  return { ...message, text, calls: message.calls.map(settled) };
}

/** A call that has let go of its arguments. */
export function settled(call: Call): Call {
  return "act" in call ? call : { id: call.id, messageId: call.messageId, act: actOfCall(call) };
}

export function actOfCall(call: Call): SignedAct | null {
  return "act" in call ? call.act : actOf(call.tool, call.input);
}

export function actOf(tool: string, given?: unknown): SignedAct | null {
  const input = fieldsOf(typeof given === "string" ? tryParse(given) : given);
  const act = CHANGES_NOTHING.has(tool) ? null : toolEffect(tool, input);
  if (!act) return null;
  try {
    return { ...act, signature: keyOf(act.action, input) };
  } catch {
    // The arguments are nested too deeply, or are not well formed, to be put in order.
    return { ...act, signature: `${act.action} ${act.target}` };
  }
}

/** A message is flat, `{lc, id, kwargs}`, `{type, data}` or printed. As input, it may be `[role, text]` or only text. */
function unwrap(value: unknown): Fields | undefined {
  if (typeof value === "string") return isPrinted(value) ? readPrinted(value) : { role: "user", content: value };
  if (isRoleAndText(value)) return { role: value[0], content: value[1] };
  const message = fieldsOf(value);
  if (message.lc === undefined) return message.data ? { type: message.type, ...fieldsOf(message.data) } : message;
  return { type: listOf(message.id).at(-1) === "HumanMessage" ? "human" : undefined, ...fieldsOf(message.kwargs) };
}

export function isRoleAndText(value: unknown): value is [string, unknown] {
  return (
    Array.isArray(value) && value.length === 2 && /^(?:user|human|ai|assistant|system)$/.test(textOf(value[0]) ?? "")
  );
}

function outcomeOf({ status, additional_kwargs: more }: Fields, text: string): Outcome {
  // A reviewer who rejects a call, or answers it in the tool's place, chooses the words.
  const { decision } = fieldsOf(fieldsOf(more).lc_data);
  if (decision === "reject" || decision === "respond" || NOT_RUN.test(text)) return "refused";
  return CANCELLED.test(text) ? "unknown" : status === "error" ? "failed" : "succeeded";
}

function callsIn(message: Fields, messageId: string | undefined): Call[] {
  return listOf(message.tool_calls)
    .map(fieldsOf)
    .map(({ id, name, args, function: openAi }) => ({
      messageId,
      id: textOf(id) ?? "",
      tool: textOf(name) ?? textOf(fieldsOf(openAi).name) ?? "unnamed",
      input: args ?? fieldsOf(openAi).arguments,
    }));
}

function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .flatMap((block) => textOf(block) ?? textOf(fieldsOf(block).text) ?? [])
    .join("\n");
}
