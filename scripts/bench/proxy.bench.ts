import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Stemma } from "@/lib/client";
import { STEMMA } from "../../e2e/support/command";
import { inProject } from "../lib/project.mjs";
import { atMostTimes, type Result, sideBySide, startServer } from "./harness";

const BANK = [inProject("lib/integrations/proxy/testing/bank.mjs"), "stdio"];

async function refund(host: Client, order: number): Promise<void> {
  const result = await host.callTool({ name: "refund", arguments: { order } });
  if (result.isError) throw new Error(`The refund failed: ${JSON.stringify(result)}`);
}

export default async function measure(): Promise<Result[]> {
  const server = await startServer();
  const [direct, proxied] = [new Client({ name: "direct", version: "1" }), new Client({ name: "gated", version: "1" })];
  try {
    const admin = new Stemma({ url: server.url, token: server.token });
    await admin.createFleet({ id: "refunds", name: "Refunds", sponsor: "support", scopes: ["mcp.*"] });
    const { token } = await admin.createToken({ name: "proxy", role: "operator", fleet: "refunds" });
    const { lineageId } = await admin.openConversation("refunds", { conversation: "bare" });
    const agent = await new Stemma({ url: server.url, token }).agent(lineageId);

    const command = process.execPath;
    const args = [STEMMA, "proxy", "--fleet", "refunds", "--", command, ...BANK];
    await direct.connect(new StdioClientTransport({ command, args: BANK }));
    await proxied.connect(
      new StdioClientTransport({ command, args, env: { STEMMA_URL: server.url, STEMMA_TOKEN: token } }),
    );

    async function bare(order: number): Promise<void> {
      const key = `order/${order}`;
      await agent.beginEffect({ key, action: "mcp.refund", target: key });
      await refund(direct, order);
      await agent.confirmEffect({ key, receipt: { content: [{ type: "text", text: "paid" }] } });
    }
    const times = await sideBySide({ bare, gated: (order) => refund(proxied, order) }, { rounds: 1000, warmUp: 200 });
    return [
      atMostTimes(1.5, {
        what: "a gated call through `stemma proxy`",
        value: times.gated,
        against: "the bare call and the gate's two requests",
        baseline: times.bare,
      }),
    ];
  } finally {
    await Promise.all([direct.close(), proxied.close()]);
    await server.stop();
  }
}
