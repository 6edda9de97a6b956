/** What the recipes are filled in with. Until an agent has been activated, these are stand-ins. */
export type Wiring = { url: string; id: string; credential: string; scopes: string[] };

export function standIns(url: string): Wiring {
  return { url, id: "INCARNATION_ID", credential: "CREDENTIAL", scopes: ["payments.refund"] };
}

const shell = (word: string): string => (/^[\w@:/.=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** An action that the agent's scopes allow. */
const actionOf = ({ scopes: [scope = "*"] }: Wiring): string => scope.replace("*", "example");

export const INSTALL_CLIENT = "npm install /path/to/stemma";

export const environment = ({ url, credential }: Wiring): string =>
  `export STEMMA_URL=${shell(url)}\nexport STEMMA_TOKEN=${credential}`;

export const sdkProgram = (wiring: Wiring): string => `import { Stemma } from "stemma/client";

const agent = await new Stemma().agent();

// Put this before the system prompt of every fresh session.
console.log(await agent.preamble());

const receipt = await agent.effect(
  { key: "example-1", action: ${JSON.stringify(actionOf(wiring))}, target: "example/1" },
  async () => {
    console.log("Acting. This happens once, however often you run it.");
    return { id: "receipt-1" };
  },
);
console.log(receipt);`;

export const langGraphProgram = (wiring: Wiring): string => `import { tool } from "@langchain/core/tools";
import { gateTool, Stemma } from "stemma/client";
import { z } from "zod";

const agent = await new Stemma().agent();
const systemPrompt = await agent.preamble();

const refund = tool(async ({ order }) => \`Refunded \${order} at \${new Date().toISOString()}\`, {
  name: "refund",
  description: "Refund an order.",
  schema: z.object({ order: z.string() }),
});

// Give this one to your ToolNode, in place of the tool itself.
const gatedRefund = gateTool(refund, {
  agent,
  effect: ({ order }) => ({ key: \`refund-\${order}\`, action: ${JSON.stringify(actionOf(wiring))}, target: order }),
});

console.log(await gatedRefund.invoke({ order: "example/2" }));
console.log(await gatedRefund.invoke({ order: "example/2" })); // The first call's answer`;

export function mcpSettings({ url, credential }: Wiring): string {
  const stemma = { command: "stemma", args: ["mcp"], env: { STEMMA_URL: url, STEMMA_TOKEN: credential } };
  return JSON.stringify({ mcpServers: { stemma } }, null, 2);
}

export function httpCalls(wiring: Wiring): string {
  const act = { type: "effect.begin", key: "example-3", action: actionOf(wiring), target: "example/3" };
  const receipt = { type: "effect.confirm", key: "example-3", receipt: { id: "receipt-3" } };
  const send = (command: object): string =>
    `curl "$AGENT/commands" -H "$AUTH" -H "Content-Type: application/json" \\\n  -d ${shell(JSON.stringify(command))}`;
  return [
    `AGENT="$STEMMA_URL/api/v1/incarnations/${wiring.id}"\nAUTH="Authorization: Bearer $STEMMA_TOKEN"`,
    `curl "$AGENT/preamble" -H "$AUTH"`,
    send(act),
    send(receipt),
  ].join("\n\n");
}

export const WEBHOOK_SETTINGS = `export STEMMA_WEBHOOK_URL=https://example.com/hooks/stemma
export STEMMA_WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"`;
