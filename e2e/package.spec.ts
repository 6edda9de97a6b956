import { execFile } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { inProject, readJson, ROOT } from "../scripts/lib/project.mjs";
import { expect, signIn, test } from "./support";
import { environmentWith } from "./support/command";

const SQLITE_BINARY = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";

const TRANSCRIPT = {
  type: "user",
  uuid: "11111111-1111-4111-8111-111111111111",
  parentUuid: null,
  sessionId: "22222222-2222-4222-8222-222222222222",
  timestamp: "2026-01-05T09:00:00.000Z",
  message: { role: "user", content: "Check the refund queue" },
};

const PROGRAM = `import { Stemma } from "stemma/client";
const who = await new Stemma().whoami();
// @ts-expect-error The declarations know the fields, so this is no field.
who.nonsense;
console.log(who.role);
`;

const GRAPH = `import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createAgent, tool } from "langchain";
import { Stemma, StemmaError } from "stemma/client";
import { connect } from "stemma/langgraph";

await new Stemma().createFleet({ id: "typed", name: "Typed", sponsor: "Support", scopes: ["mail.send"] });
const stemma = connect({ fleet: "typed" });
const pay = tool(() => "paid", { name: "pay", description: "Pays.", schema: { type: "object", properties: {} } });
const gated = stemma.gate(pay, { effect: () => ({ action: "payments.refund", target: "order/7" }) });
// @ts-expect-error An act needs a target.
stemma.gate(pay, { effect: () => ({ action: "payments.refund" }) });
export const unused = (model: string) =>
  createAgent({ model, tools: [gated, ...stemma.tools()], middleware: [stemma.middleware()] });

await new StateGraph(MessagesAnnotation)
  .addNode("pay", async (_state, config) => {
    await stemma.agent(config);
    await gated.invoke({}, config).catch((error) => console.log(error instanceof StemmaError && error.code));
    return {};
  })
  .addEdge(START, "pay")
  .compile({ checkpointer: stemma.checkpointer(new MemorySaver()) })
  .invoke({ messages: [] }, { configurable: { thread_id: "t" } });
`;

const AI = `import { generateText, type InferToolOutput, streamText, tool, ToolLoopAgent } from "ai";
import { connect, StemmaError } from "stemma/ai";
import * as client from "stemma/client";
import { z } from "zod";

const stemma = connect({ fleet: "typed" });
const pay = tool({ inputSchema: z.object({ order: z.string() }), execute: async ({ order }) => ({ paid: order }) });
const gated: typeof pay = stemma.gate(pay, { effect: ({ order }) => ({ action: "payments.refund", target: order }) });
// @ts-expect-error The input has no such field.
stemma.gate(pay, { effect: ({ nonsense }) => ({ action: "payments.refund", target: nonsense }) });

export async function unused(model: string): Promise<InferToolOutput<typeof pay> | undefined> {
  const agent = new ToolLoopAgent({ model, prepareCall: (call) => stemma.delegate("Clerk", call) });
  await agent.generate({ prompt: "Go" });
  const tools = { gated, ...stemma.tools() };
  streamText(stemma.conversation("t", { model, tools, messages: [{ role: "user", content: "Go" }], toolChoice: "auto" }));
  streamText<typeof tools>(stemma.conversation("t", { model, tools, prompt: "Go", onFinish: ({ text }) => console.log(text) }));
  const result = await generateText(stemma.conversation("t", { model, tools: { gated }, prompt: "Go" }));
  // @ts-expect-error The result has no such field.
  result.staticToolResults[0]?.output.nonsense;
  return result.staticToolResults[0]?.output;
}
console.log(StemmaError === client.StemmaError, (await (await stemma.agent("ai")).manifest()).status);
`;

const AGENTS = `import { Agent, type RunContext, tool } from "@openai/agents";
import { connect, StemmaError } from "stemma/openai-agents";
import * as client from "stemma/client";
import { z } from "zod";

type Context = { conversationId: string };
const stemma = connect({ fleet: "typed" });
const parameters = z.object({ order: z.string() });
const gated = tool(
  stemma.gate(
    {
      name: "pay",
      description: "Pays.",
      parameters,
      needsApproval: async (_context, { order }) => order.startsWith("large"),
      execute: async ({ order }, context?: RunContext<Context>) => order.trim() + (await stemma.agent(context)).id,
    },
    { effect: ({ order }) => ({ action: "payments.refund", target: order }) },
  ),
);
// @ts-expect-error The input has no such field.
stemma.gate({ description: "", parameters, execute: ({ nonsense }) => nonsense }, { effect: () => ({ action: "a", target: "b" }) });
// @ts-expect-error The finished tool knows its input too.
export const unused = (context: RunContext) => gated.needsApproval(context, { order: 7 });

export const desk: Agent<Context> = stemma.follow(new Agent<Context>({ name: "Desk", tools: [gated, ...stemma.tools()] }));
console.log(StemmaError === client.StemmaError, (await (await stemma.agent("agents")).manifest()).status);
`;

test.skip(!process.env.CI, "It installs from the registry, so it runs only when CI is set");

test("the tarball, installed elsewhere, serves pages, imports, and has a typed SDK and adapters", async ({
  scratchDir,
  startServer,
  page,
}) => {
  test.setTimeout(900_000);
  const run = async (command, args, { cwd = scratchDir, env = {} } = {}) => {
    const options = { cwd, env: { ...environmentWith(env), npm_config_local_prefix: undefined } };
    return (await promisify(execFile)(command, args, options)).stdout;
  };
  await run("npm", ["pack", "--pack-destination", scratchDir], { cwd: ROOT });
  writeFileSync(join(scratchDir, "package.json"), '{ "type": "module" }');
  const tarball = `./stemma-${readJson("package.json").version}.tgz`;
  await run("npm", ["install", "--ignore-scripts", "--prefer-offline", "--no-audit", tarball]);
  // Compiling it a second time would take minutes.
  cpSync(inProject(SQLITE_BINARY), join(scratchDir, SQLITE_BINARY));

  const stemma = join(scratchDir, "node_modules/.bin/stemma");
  const server = await startServer({ command: [stemma, "serve"], env: { STEMMA_DEMO: "1" } });
  const { env } = server;

  writeFileSync(join(scratchDir, "session.jsonl"), `${JSON.stringify(TRANSCRIPT)}\n`);
  const { lineages } = JSON.parse(await run(stemma, ["import", "session.jsonl", "--json"], { env }));
  expect(lineages).toHaveLength(1);

  const plugin = join(scratchDir, "node_modules/stemma/plugin");
  expect(existsSync(join(plugin, ".claude-plugin/plugin.json"))).toBe(true);
  const fire = `echo '{"hook_event_name":"SessionStart","source":"startup","session_id":"till-1"}' | sh "$0/run.sh" hook`;
  expect(await run("sh", ["-c", fire, plugin], { env })).toContain("Your Stemma incarnation id is");

  const failures = [];
  page.on("response", (response) => response.status() >= 400 && failures.push(response.url()));
  await signIn(page, server);
  await page.goto(`${server.url}/lineages/${lineages[0]}`);
  await expect(page.locator(".react-flow__node").first()).toContainText("Check the refund queue");
  expect(failures).toEqual([]);

  writeFileSync(join(scratchDir, "agent.ts"), PROGRAM);
  const compiler = [inProject("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext"];
  await run(process.execPath, [...compiler, "agent.ts"]);
  expect(await run(process.execPath, ["agent.js"], { env })).toBe("admin\n");

  // The runtimes are optional peers, so all of the above ran without them, and each runs without the others.
  const versions = Object.assign(
    {},
    ...[".", "scripts/toolsets/example", "scripts/toolsets/checks"].map(
      (folder) => readJson(folder, "package.json").devDependencies,
    ),
  );
  const runtimes = [
    { peers: ["@langchain/core", "@langchain/langgraph", "langchain"], source: GRAPH, output: "scope-missing\n" },
    { peers: ["ai"], source: AI, output: "true active\n" },
    { peers: ["@openai/agents"], source: AGENTS, output: "true active\n" },
  ];
  for (const runtime of runtimes) {
    // Without saving, the next install takes these out again.
    const peers = runtime.peers.map((name) => `${name}@${versions[name]}`);
    await run("npm", ["install", "--no-save", "--ignore-scripts", "--prefer-offline", "--no-audit", ...peers]);
    const others = runtimes.filter((other) => other !== runtime).flatMap((other) => other.peers);
    expect(others.filter((name) => existsSync(join(scratchDir, "node_modules", name)))).toEqual([]);
    writeFileSync(join(scratchDir, "runtime.ts"), runtime.source);
    await run(process.execPath, [...compiler, "--skipLibCheck", "runtime.ts"]);
    expect(await run(process.execPath, ["runtime.js"], { env })).toBe(runtime.output);
  }
});
