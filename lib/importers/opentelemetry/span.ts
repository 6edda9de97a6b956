import { keyOf } from "@/lib/contract/digest";
import { EXCERPT } from "@/lib/contract/recording/excerpt";
import { commitsIn } from "../acts/shell";
import type { Act } from "../acts/tool-effect";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { excerptOf } from "../texts";
import { actOf } from "./calls";
import { ATTR, OPERATION } from "./names";
import { Attributes, idOf, millisecondsOf } from "./values";

/** The program that made a span, and the file that it was read from. */
export type Resource = { file: string; service?: string; cwd?: string; repository?: string; branch?: string };

/** What is kept of a span. One of kind `other` is not GenAI, and only connects those that are. */
export type Span = {
  kind: "agent" | "tool" | "model" | "other";
  traceId: string;
  id: string;
  parent: string | undefined;
  start: number;
  end: number;
  resource: Resource;
  conversation: string | undefined;
  /** The agent's or the tool's. */
  name?: string;
  asked?: string;
  error?: string;
  callId?: string;
  /** A tool call has one if it may have changed something. */
  act?: Act & { receipt?: string; refs?: string[] };
  /** The store is known to have it already, as an act or as a subagent. */
  onRecord?: boolean;
};

const LONGEST_ID = 200;
const ERROR_CODES: unknown[] = [2, "STATUS_CODE_ERROR"];

/** Unique in the world, which the id that a model gives a call is not. */
export const keyOfSpan = ({ traceId, id }: Span): string => `${traceId}-${id}`;

export function readResource(resource: unknown, file: string): Resource {
  const attributes = new Attributes(fieldsOf(resource).attributes);
  return {
    file,
    service: excerptOf(attributes.text(ATTR.SERVICE_NAME), EXCERPT.name),
    cwd: attributes.text(ATTR.PROCESS_WORKING_DIRECTORY)?.slice(0, 4096),
    repository: excerptOf(attributes.text(ATTR.VCS_REPOSITORY_URL_FULL)),
    branch: excerptOf(attributes.text(ATTR.VCS_REF_HEAD_NAME), EXCERPT.name),
  };
}

/** Null if it has no valid ids. */
export function readSpan(fields: Fields, resource: Resource): Span | null {
  const [traceId, id] = [idOf(fields.traceId, 16), idOf(fields.spanId, 8)];
  if (!traceId || !id) return null;
  const attributes = new Attributes(fields.attributes);
  const start = millisecondsOf(fields.startTimeUnixNano);
  const span: Span = {
    kind: attributes.hasAnyUnder("gen_ai.") ? "model" : "other",
    traceId,
    id,
    parent: idOf(fields.parentSpanId, 8),
    start,
    end: Math.max(start, millisecondsOf(fields.endTimeUnixNano)),
    resource,
    conversation: shortId(attributes.text(ATTR.GEN_AI_CONVERSATION_ID)),
  };
  if (span.kind === "other") return span;

  // A span is named after its operation and its subject, as in "execute_tool issue_refund".
  const [, named, subject] = /^(\w+)(?: (.+))?/.exec(textOf(fields.name)?.slice(0, 300) ?? "") ?? [];
  const operation = attributes.text(ATTR.GEN_AI_OPERATION_NAME) ?? named;
  const ownName = (key: string): string | undefined =>
    attributes.text(key) ?? (named === operation ? subject : undefined);
  span.error = errorOf(fieldsOf(fields.status), attributes);
  if (operation === OPERATION.EXECUTE_TOOL) return asTool(span, ownName(ATTR.GEN_AI_TOOL_NAME), attributes);

  span.asked = firstRequest(attributes.structure(ATTR.GEN_AI_INPUT_MESSAGES));
  if (operation !== OPERATION.INVOKE_AGENT && operation !== OPERATION.INVOKE_WORKFLOW) return span;
  const name = ownName(operation === OPERATION.INVOKE_AGENT ? ATTR.GEN_AI_AGENT_NAME : ATTR.GEN_AI_WORKFLOW_NAME);
  return { ...span, kind: "agent", name: excerptOf(name ?? attributes.text(ATTR.GEN_AI_AGENT_ID), EXCERPT.name) };
}

function asTool(span: Span, tool = "unnamed", attributes: Attributes): Span {
  span.kind = "tool";
  span.name = shortId(tool);
  span.callId = shortId(attributes.text(ATTR.GEN_AI_TOOL_CALL_ID));
  const act = actOf(tool, attributes.structure(ATTR.GEN_AI_TOOL_CALL_ARGUMENTS), span.resource.cwd);
  if (!act) return span;
  const result = attributes.text(ATTR.GEN_AI_TOOL_CALL_RESULT);
  const commits = result && act.action === "shell.run" ? commitsIn(result) : [];
  span.act = { ...act, receipt: excerptOf(result) ?? span.error, refs: commits.length > 0 ? commits : undefined };
  return span;
}

function errorOf({ code, message }: Fields, attributes: Attributes): string | undefined {
  const type = attributes.text(ATTR.ERROR_TYPE);
  return type || ERROR_CODES.includes(code) ? (excerptOf(textOf(message) ?? type) ?? "It failed.") : undefined;
}

function firstRequest(messages: unknown): string | undefined {
  const { parts, content } = fieldsOf(listOf(messages).find((message) => fieldsOf(message).role === "user"));
  const part = listOf(parts).find((candidate) => fieldsOf(candidate).type === "text");
  return excerptOf(textOf(fieldsOf(part).content ?? content));
}

function shortId(id: string | undefined): string | undefined {
  return id && id.length > LONGEST_ID ? keyOf(id.toWellFormed()) : id?.toWellFormed();
}
