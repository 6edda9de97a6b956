import { INVALID_REQUEST, type JSONRPCRequest, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { Json } from "@/lib/client";
import { LIMITS } from "@/lib/contract/limits";
import { wordsIn } from "@/lib/runtimes/doubts";
import { type Answer, errorAnswer, type Fields, HEADER_MISMATCH, isFields, isStateless } from "./messages";
import type { Tool } from "./tool-list";

/** It leaves room for the rest of the request that records it. */
const MOST_RECEIPT_BYTES = LIMITS.bodyBytes - 8192;

/** By the protocol, a request that gets one of these was not carried out, and the host may send it again. */
const NOT_CARRIED_OUT: number[] = [
  HEADER_MISMATCH,
  ProtocolErrorCode.UnsupportedProtocolVersion,
  ProtocolErrorCode.UrlElicitationRequired,
];

const ALREADY_DONE = "Stemma: this has already been done, and was not done again.";

const saying = (text: string): Fields => ({ content: [{ type: "text", text }] });

/** The official SDK for TypeScript says this, with the tool's name, before it has run the tool. */
const BAD_ARGUMENTS = /^(?:MCP error -32602: )?Input validation error: Invalid arguments for tool (.+?): /;

export const errorIn = (answer: Answer): unknown => ("error" in answer ? answer.error : answer.result);

export function wasNotCarriedOut(answer: Answer, tool: string): boolean {
  if ("error" in answer && NOT_CARRIED_OUT.includes(answer.error.code)) return true;
  return reportsError(answer) && BAD_ARGUMENTS.exec(wordsIn(errorIn(answer)))?.[1] === tool;
}

export const reportsError = (answer: Answer): boolean => "error" in answer || answer.result.isError === true;

export const needsInput = (answer: Answer): boolean =>
  "result" in answer && answer.result.resultType === "input_required";

/** The id of the task that this answer starts, in the form of either revision. */
export function taskIdOf(answer: Answer): unknown {
  if ("error" in answer) return undefined;
  const { resultType, taskId, task, content } = answer.result;
  if (resultType === "task") return taskId;
  return isFields(task) && !(Array.isArray(content) && content.length > 0) ? task.taskId : undefined;
}

/** Whether this is the tool's last word. A kind of result that is not known here may not be. */
export function isFinal(answer: Answer): boolean {
  return "error" in answer || ((answer.result.resultType ?? "complete") === "complete" && !taskIdOf(answer));
}

/** As much of a result as can be stored, without what belongs to one exchange or one revision. */
export function receiptOf(answer: Answer): Json {
  if ("error" in answer) return null;
  const { resultType, _meta = {}, ...result } = answer.result;
  const ownMeta = Object.entries(_meta).filter(([key]) => !key.startsWith("io.modelcontextprotocol/"));
  const whole = { content: [], ...result, ...(ownMeta.length > 0 && { _meta: Object.fromEntries(ownMeta) }) };
  const note = saying(`${ALREADY_DONE} Its result was too large to keep whole.`);
  const choices = [whole, { ...note, structuredContent: result.structuredContent }, note];
  return choices.find((receipt) => Buffer.byteLength(JSON.stringify(receipt)) <= MOST_RECEIPT_BYTES) as Json;
}

/** Unmarked, "wrote A" after a write of B would tell the model that the file holds A again. */
function asRepeat(result: Fields, content: unknown[]): Fields {
  if (wordsIn(content).startsWith(ALREADY_DONE)) return result;
  return {
    ...result,
    content: [...content, { type: "text", text: `${ALREADY_DONE} That was the first call's result.` }],
  };
}

/** A receipt need not be a result: a person who settles an act in doubt gives any JSON, or none. */
export function repeatAnswer(request: JSONRPCRequest, tool: Tool | undefined, receipt: unknown): Answer {
  const words = receipt === null ? ALREADY_DONE : `${ALREADY_DONE} Its receipt: ${JSON.stringify(receipt)}`;
  const result =
    isFields(receipt) && Array.isArray(receipt.content) ? asRepeat(receipt, receipt.content) : saying(words);
  // A host rejects a success that lacks what the tool's schema promises, and the model would then learn nothing.
  const breaksSchema = tool?.outputSchema !== undefined && result.structuredContent === undefined;
  return breaksSchema ? toolError(request, words) : ownAnswer(request, result, words);
}

export function toolError(request: JSONRPCRequest, words: string): Answer {
  return ownAnswer(request, { ...saying(words), isError: true }, words);
}

function ownAnswer(request: JSONRPCRequest, result: Fields, words: string): Answer {
  const { id, params } = request;
  if (isStateless(request)) return { jsonrpc: "2.0", id, result: { ...result, resultType: "complete" } };
  // A host that asks for a task takes only a task or an error.
  if (params?.task) return errorAnswer(request, { code: INVALID_REQUEST, message: words });
  return { jsonrpc: "2.0", id, result };
}
