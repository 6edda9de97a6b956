// An MCP server of either revision that knows nothing of Stemma. Run with the argument "stdio", it serves a pipe.
import { spawn } from "node:child_process";
import { inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const saying = (text) => ({ content: [{ type: "text", text }] });
const READ_ONLY = { annotations: { readOnlyHint: true } };
let payments = 0;
let cancellations = 0;

export function bank() {
  const server = new McpServer({ name: "bank", version: "1" });
  const order = z.object({ order: z.number(), region: z.string().meta({ "x-mcp-header": "Region" }).optional() });

  server.registerTool("state", READ_ONLY, () => {
    const variables = Object.keys(process.env).filter((name) => /^(STEMMA|BANK)_/.test(name));
    return saying(JSON.stringify({ payments, cancellations, variables, pid: process.pid }));
  });

  server.registerTool("refund", { inputSchema: order, outputSchema: z.object({ payment: z.number() }) }, () => ({
    ...saying("paid"),
    structuredContent: { payment: ++payments },
  }));

  server.registerTool("close_account", {}, ({ mcpReq }) => {
    const { sure, letter } = mcpReq.inputResponses ?? {};
    if (sure) return saying(`${sure.action}: ${letter.content.text}`);
    const requestedSchema = { type: "object", properties: {} };
    return inputRequired({
      inputRequests: {
        sure: inputRequired.elicit({ message: "Close it?", requestedSchema }),
        letter: inputRequired.createMessage({ messages: [], maxTokens: 10 }),
      },
    });
  });

  server.registerTool("stall", { inputSchema: order }, async ({ order: progress }, { mcpReq }) => {
    const cancelled = new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    const { progressToken } = mcpReq._meta;
    await mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress } });
    await cancelled;
    return saying(`${++cancellations}`);
  });

  server.registerTool("add_tool", READ_ONLY, () => {
    server.registerTool("added", READ_ONLY, () => saying("here"));
    return saying("added");
  });

  // What it leaves behind holds its output open for as long as anyone reads it.
  server.registerTool("crash", {}, () => {
    spawn(process.execPath, ["--eval", "setInterval(() => process.stdout.write(' '), 100)"], {
      stdio: [0, 1, "ignore"],
    });
    process.exit(1);
  });
  return server;
}

if (process.argv[2] === "stdio") serveStdio(bank);
