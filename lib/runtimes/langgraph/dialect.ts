// LangChain is known by shape here, so that `stemma/client` needs no copy of it and works with the caller's.
import type * as Messages from "@langchain/core/messages";
import type * as LangGraph from "@langchain/langgraph";
import { keyOf } from "@/lib/contract/digest";
import { PLAIN } from "../guard";
import type { Dialect } from "../guard-types";
import type { Hold } from "../held";
import type { ToolConfig } from "./tool-types";

/** What it takes to make a stored `Command` or message whole again, and to hold a thread. */
export type Library = Pick<typeof LangGraph, "Command" | "GraphInterrupt"> &
  Pick<typeof Messages, "coerceMessageLikeToMessage">;

type Fields = Record<string, unknown>;

/** The receipt of a result that is a `Command` or a tool message, or of data that could pass for such a receipt. */
type Stored = { langchain: "command" | "message" | "data"; callId: string | undefined; value: Fields };

const INTERRUPTS = new Set(["GraphInterrupt", "NodeInterrupt"]);

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});

const isCommand = (value: unknown): boolean => fieldsOf(value).lg_name === "Command";

function isToolMessage(value: unknown): value is Messages.ToolMessage {
  const { type, lc_direct_tool_output: direct } = fieldsOf(value);
  return direct === true && type === "tool";
}

/** The messages with which a result answers its call: itself, or those in a `Command`'s update. */
export function answersIn(result: unknown, callId: string | undefined): Messages.ToolMessage[] {
  if (isToolMessage(result)) return [result];
  if (!isCommand(result)) return [];
  const written = Object.values(fieldsOf(fieldsOf(result).update)).flat(2);
  return written.filter(isToolMessage).filter(({ tool_call_id: id }) => callId === undefined || id === callId);
}

/** It is thrown in place of calling interrupt(), which would return the answer to an earlier interrupt of the app's own. */
export function interruptFor(hold: Hold, { configurable }: ToolConfig, { GraphInterrupt }: Library): Error {
  return new GraphInterrupt([{ id: keyOf(configurable?.checkpoint_ns, hold.reviewId), value: { stemma: hold } }]);
}

/** The dialect of one call. A repeat may have another id than the call whose result was stored. */
export function dialectOf(callId: string | undefined, library: () => Library | Promise<Library>): Dialect {
  return {
    reportsError: (result) =>
      PLAIN.reportsError(result) || answersIn(result, callId).some(({ status }) => status === "error"),

    controlFlow(thrown) {
      const { name, is_bubble_up: bubblesUp } = fieldsOf(thrown);
      if (INTERRUPTS.has(name as string)) return "interrupt";
      return bubblesUp === true ? "other" : undefined;
    },

    toReceipt(result) {
      if (isToolMessage(result)) return { langchain: "message", callId, value: result };
      if (!isCommand(result)) return "langchain" in fieldsOf(result) ? { langchain: "data", value: result } : result;
      const { graph, update, resume, goto } = fieldsOf(result);
      return { langchain: "command", callId, value: { graph, update, resume, goto } };
    },

    async fromReceipt(receipt) {
      const { langchain, value } = fieldsOf(receipt);
      if (langchain === "data") return value;
      if (langchain !== "command" && langchain !== "message") return receipt;
      return revive(receipt as Stored, callId, await library());
    },
  };
}

function revive(stored: Stored, callId: string | undefined, library: Library): unknown {
  const value = JSON.parse(JSON.stringify(stored.value), (_name, part: unknown) => {
    const { lc, id, kwargs } = fieldsOf(part);
    if (lc !== 1 || !Array.isArray(id) || id[1] !== "messages") return part;
    const fields = fieldsOf(kwargs);
    if (callId && fields.tool_call_id === (stored.callId ?? callId)) fields.tool_call_id = callId;
    return library.coerceMessageLikeToMessage(part as Messages.BaseMessageLike);
  });
  return stored.langchain === "command" ? new library.Command(value) : value;
}
