import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { isStemmaError } from "@/lib/client";
import { dutyTools } from "@/lib/runtimes/duty-tools";
import { briefEffect } from "@/lib/runtimes/model-tool";
import { VERSION } from "@/lib/version";
import { type McpOptions, type AgentFinder, agentFinderFor } from "./agent-finder";
import { gateTools } from "./gate-tools";
import { sessionTools } from "./session-tools";

const INSTRUCTIONS = [
  "Stemma keeps your identity, promises and actions outside your context, so that they survive it.",
  "Call preamble at the start of a session, unless you have already been given one.",
  "Record with make_promise whatever you undertake to do, and discharge it when it is done.",
  "Call begin_effect before anything that must not happen twice.",
].join(" ");

const NAMED = {
  incarnation: z
    .string("is required, because STEMMA_TOKEN does not hold an agent's credential")
    .describe("Your Stemma incarnation id, from the first line of your preamble."),
};

const text = (words: string): CallToolResult => ({ content: [{ type: "text", text: words }] });

function explain(error: unknown): string {
  if (!isStemmaError(error)) return error instanceof Error ? error.message : String(error);
  const { effect } = error.details;
  return `${error.message} (${error.code})${effect ? `\n${JSON.stringify(briefEffect(effect))}` : ""}`;
}

function createServer(finder: AgentFinder): McpServer {
  const server = new McpServer({ name: "stemma", version: VERSION }, { instructions: INSTRUCTIONS });
  const permits = new Set<string>();

  for (const [name, tool] of Object.entries({ ...sessionTools, ...dutyTools, ...gateTools })) {
    // Hooks record a session's handoffs. One more from here would end an incarnation that its transcript goes on from.
    if (finder.named && name === "hand_off") continue;
    const { title, description, readOnly = false } = tool;
    const inputSchema = z.strictObject<z.ZodRawShape>({ ...(finder.named && NAMED), ...tool.input });
    const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };

    server.registerTool(name, { title, description, inputSchema, annotations }, async ({ incarnation, ...input }) => {
      const next = (): ReturnType<AgentFinder["find"]> => finder.find(incarnation as string | undefined);
      try {
        const result = await tool.run(input, { agent: await next(), permits, next });
        return typeof result === "string"
          ? text(result)
          : { ...text(JSON.stringify(result)), structuredContent: result };
      } catch (error) {
        return { ...text(explain(error)), isError: true };
      }
    });
  }
  return server;
}

/** Stemma is first asked at a tool call, so a host can start this while the server is down. */
export function serveMcp(options: McpOptions): void {
  // A model is waiting, and its host gives up after a minute or so.
  const finder = agentFinderFor({ retries: 2, timeoutMs: 10_000, ...options });
  serveStdio(() => createServer(finder));
}
