import fc from "fast-check";
import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { builderOf, newApp, thread } from "./testing/graphs";

useScratchDatabase();

/** Each node follows some earlier ones, by an edge from each or by one barrier. */
const nodeSchema = fc.record({
  after: fc.uniqueArray(fc.nat(), { minLength: 1, maxLength: 3 }),
  barrier: fc.boolean(),
  defer: fc.constantFrom(false, false, false, true),
  asks: fc.boolean(),
});

function edgesOf(nodes) {
  return nodes.flatMap(({ after, barrier }, index) => {
    const sources = [...new Set(after.map((n) => n % (index + 1)))].map((n) => (n === index ? "START" : `n${n}`));
    const joined = barrier && !sources.includes("START") ? [sources.join("+")] : sources;
    return joined.map((source) => `${source}>n${index}`);
  });
}

test("in any graph, parallel tasks are different live agents, all end as one, and restarts change nothing", async () => {
  const app = await newApp();
  let threads = 0;

  async function run(nodes, restarting: boolean) {
    const id = `thread ${threads++}`;
    const agentsInStep = new Map<number, string[]>();
    async function check(agent, _, { metadata: { langgraph_step: step } }) {
      await agent.prefer({ proposition: "tone", value: "plain", reason: "Only a live agent can say so." });
      agentsInStep.set(step, [...(agentsInStep.get(step) ?? []), agent.id]);
    }
    const each = (value) => Object.fromEntries(nodes.map((node, index) => [`n${index}`, value(node)]));
    const build = (asks) =>
      builderOf(
        edgesOf(nodes).join(" "),
        each((node) => (node.asks ? asks(check) : undefined)),
        each(({ defer }) => ({ defer })),
      );
    const config = thread(id, restarting ? { interruptAfter: "*" } : {});
    let graph = app.start(build);
    await graph.invoke({}, config);
    while ((await graph.getState(config)).next.length > 0) await (graph = app.start(build)).invoke(null, config);

    for (const agents of agentsInStep.values()) expect(new Set(agents).size).toBe(agents.length);
    expect((await app.incarnations(id)).filter(({ status }) => status === "active")).toHaveLength(1);
    return (await app.story(id)).map((line) => line.replaceAll(id, "t")).sort();
  }

  const property = fc.asyncProperty(fc.array(nodeSchema, { minLength: 3, maxLength: 7 }), async (nodes) => {
    expect(await run(nodes, true)).toEqual(await run(nodes, false));
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 20) });
});
