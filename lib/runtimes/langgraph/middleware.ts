import { type BaseMessage, SystemMessage } from "@langchain/core/messages";
import type { Agent } from "../../client";
import { keyOf } from "../../contract/digest";
import type { Config } from "./place";
import type { Summary } from "./thread";

type ModelRequest = { messages: BaseMessage[]; systemMessage: SystemMessage; runtime: Config };

/** LangChain's `AgentMiddleware`, by shape, so that a graph without `createAgent` needs no `langchain`. */
export type Middleware = {
  name: string;
  wrapModelCall<Request extends ModelRequest, Response>(
    request: Request,
    handler: (request: Request) => Response | Promise<Response>,
  ): Promise<Response>;
};

function summaryIn(messages: BaseMessage[]): Summary | undefined {
  const summary = messages.findLast(({ additional_kwargs }) => additional_kwargs?.lc_source === "summarization");
  if (!summary) return undefined;
  // Each summary takes over the id of the one before, so it is told apart by its words.
  return { key: keyOf(summary.id ?? null, summary.text), text: summary.text };
}

export function middlewareFor(agentAt: (config: Config, summary?: Summary) => Promise<Agent>): Middleware {
  return {
    name: "Stemma",
    async wrapModelCall(request, handler) {
      const { runtime, messages, systemMessage } = request;
      const agent = await agentAt(runtime, summaryIn(messages));
      const preamble = await agent.preamble({ via: "langgraph" }, { signal: runtime.signal });
      // The app's own blocks stay as they are, with any marks for a provider's cache.
      const { content, additional_kwargs } = systemMessage;
      const own = typeof content === "string" ? (content ? [{ type: "text", text: content }] : []) : content;
      const blocks = [{ type: "text", text: `${preamble}\n\n` }, ...own];
      return handler({ ...request, systemMessage: new SystemMessage({ content: blocks, additional_kwargs }) });
    },
  };
}
