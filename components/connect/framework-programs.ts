// In each, two conversations ask for one refund. None needs an API key.
import { actionOf, type Wiring } from "./snippets";

const connection = ({ id }: Wiring): string => `const stemma = connect({ fleet: ${JSON.stringify(id)} });`;

const rules = (wiring: Wiring): string =>
  `{ effect: ({ order }) => ({ action: ${JSON.stringify(actionOf(wiring))}, target: order }) }`;

export const langGraphProgram = (wiring: Wiring): string => `import { tool } from "@langchain/core/tools";
import { MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { connect } from "stemma/langgraph";
import { z } from "zod";

${connection(wiring)}

const refund = stemma.gate(
  tool(async ({ order }) => \`Refunded \${order}\`, {
    name: "refund",
    description: "Refund an order.",
    schema: z.object({ order: z.string() }),
  }),
  ${rules(wiring)},
);

const graph = new StateGraph(z.object({ order: z.string(), reply: z.string().optional() }))
  .addNode("pay", async ({ order }, config) => ({ reply: await refund.invoke({ order }, config) }))
  .addEdge(START, "pay")
  .compile({ checkpointer: stemma.checkpointer(new MemorySaver()) }); // Or any other saver

const order = \`order/\${Date.now()}\`;
for (const channel of ["chat", "mail"]) {
  const thread = { configurable: { thread_id: \`\${channel} about \${order}\` } };
  console.log(await graph.invoke({ order }, thread).then(({ reply }) => reply, (error) => error.message));
}`;

export const aiProgram = (wiring: Wiring): string => `import { generateText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { connect } from "stemma/ai";
import { z } from "zod";

${connection(wiring)}

const refund = stemma.gate(
  tool({
    description: "Refund an order.",
    inputSchema: z.object({ order: z.string() }),
    execute: async ({ order }) => \`Refunded \${order}\`,
  }),
  ${rules(wiring)},
);

// A stand-in that asks for the refund. Put your own model here.
const order = \`order/\${Date.now()}\`;
const call = { toolCallId: "1", toolName: "refund", input: JSON.stringify({ order }) };
const model = new MockLanguageModelV3({
  doGenerate: {
    content: [{ type: "tool-call", ...call }],
    finishReason: { unified: "tool-calls" },
    usage: { inputTokens: {}, outputTokens: {} },
  },
});

for (const channel of ["chat", "mail"]) {
  const settings = { model, tools: { refund }, prompt: \`Refund \${order}\` };
  const { content } = await generateText(stemma.conversation(\`\${channel} about \${order}\`, settings));
  console.log(content.at(-1).output ?? content.at(-1).error.message);
}`;

export const agentsProgram = (
  wiring: Wiring,
): string => `import { Agent, run, setTracingDisabled, tool } from "@openai/agents";
import { functionCall, ScriptedModel } from "@openai/agents/testing";
import { connect } from "stemma/openai-agents";
import { z } from "zod";

${connection(wiring)}

const refund = tool(
  stemma.gate(
    {
      name: "refund",
      description: "Refund an order.",
      parameters: z.object({ order: z.string() }),
      execute: async ({ order }) => \`Refunded \${order}\`,
    },
    ${rules(wiring)},
  ),
);

// A stand-in that asks for the refund. Put your own model here.
const order = \`order/\${Date.now()}\`;
const call = functionCall("refund", { order }, { callId: "1" });
const model = new ScriptedModel([[call], [call]]);
setTracingDisabled(true);

const desk = stemma.follow(
  new Agent({ name: "Desk", model, tools: [refund], toolUseBehavior: "stop_on_first_tool" }),
);

for (const channel of ["chat", "mail"]) {
  const context = { conversationId: \`\${channel} about \${order}\` };
  console.log((await run(desk, \`Refund \${order}\`, { context })).finalOutput);
}`;
