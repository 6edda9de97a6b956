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

test.skip(!process.env.CI, "It installs from the registry, so it runs only when CI is set");

test("the tarball, installed elsewhere, serves pages, imports, and has a typed SDK and LangGraph adapter", async ({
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

  // LangGraph is an optional peer, so all of the above ran without it.
  expect(existsSync(join(scratchDir, "node_modules/@langchain"))).toBe(false);
  const devDependencies = {
    ...readJson("package.json").devDependencies,
    ...readJson("scripts/toolsets/example/package.json").devDependencies,
  };
  const peers = ["@langchain/core", "@langchain/langgraph", "langchain"].map(
    (name) => `${name}@${devDependencies[name]}`,
  );
  await run("npm", ["install", "--ignore-scripts", "--prefer-offline", "--no-audit", ...peers]);
  writeFileSync(join(scratchDir, "graph.ts"), GRAPH);
  await run(process.execPath, [...compiler, "--skipLibCheck", "graph.ts"]);
  expect(await run(process.execPath, ["graph.js"], { env })).toBe("scope-missing\n");
});
