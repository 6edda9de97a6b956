import { tool } from "@langchain/core/tools";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { expect, test } from "vitest";
import { z } from "zod";
import { apiClient } from "@/lib/api/testing/api-client";
import { all } from "@/lib/client/testing/clients";
import { importFiles, lineageIn, NOTHING, rows } from "@/lib/importers/testing/import";
import { builderOf, calling, checkpointBefore, newApp, thread } from "@/lib/runtimes/langgraph/testing/graphs";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();

const api = apiClient();
const toolOf = (name: string) => tool(() => "done", { name, description: name, schema: z.object({}) });

/** Runs a thread whose model calls these tools, replays it, and gives its history. Only `refund` is gated. */
async function replayed(app, id: string, ...names: string[]) {
  const graph = app.start((_, stemma) => {
    const refund = stemma.gate(toolOf("refund"), { effect: () => ({ action: "payments.refund", target: "order/7" }) });
    const plan = () => ({ messages: [calling(...names.map((name) => [name]))] });
    return builderOf("START>plan plan>tools", { plan, tools: new ToolNode([refund, toolOf("send_mail")]) });
  });
  await graph.invoke({ messages: ["Refund me"] }, thread(id));
  await graph.invoke(null, await checkpointBefore(graph, "plan", id));
  return { "history.json": JSON.stringify(await all(graph.getStateHistory(thread(id)))) };
}

test.each(["t", "a thread/with odd ☃ characters"])("a replay of %s that the gate answered adds nothing", async (id) => {
  const app = await newApp();
  const { lineages, added } = await importFiles(api, await replayed(app, id, "refund"));
  expect([lineages, added]).toMatchObject([[await app.lineageOf(id)], NOTHING]);
  const { operations, effects, reviews } = await lineageIn(api, lineages[0]);
  expect([operations, effects.length, reviews]).toEqual([{ activate: 1, reset: 1 }, 1, []]);
});

test("a call that the gate refused is no effect", async () => {
  const app = await newApp({ scopes: [] });
  const { lineages } = await importFiles(api, await replayed(app, "t", "refund"));
  expect(await lineageIn(api, lineages[0])).toMatchObject({ lineage: { fleetId: app.id }, effects: [], reviews: [] });
});

test("an ungated call is added once, and its repeat raises an alert", async () => {
  const app = await newApp();
  const history = await replayed(app, "t", "refund", "send_mail");
  await importFiles(api, history);
  expect((await importFiles(api, history)).added).toMatchObject(NOTHING);
  const { operations, effects, reviews } = await lineageIn(api, await app.lineageOf("t"));
  expect(operations).toEqual({ activate: 1, reset: 1 });
  expect(rows(effects, "action").flat()).toEqual(["payments.refund", "tool.send_mail", "tool.send_mail"]);
  expect(reviews.map(({ alert }) => alert.code).sort()).toEqual(["effect-repeated", "effect-survived-rewind"]);
  expect(JSON.stringify(reviews)).not.toContain("refund ");
});

test("another program's thread with the same id stays apart", async () => {
  const app = await newApp();
  await replayed(app, "1", "refund");
  const { lineages } = await importFiles(api, await replayed(await newApp(), "1", "send_mail"));
  expect(await api.get(`/lineages/${lineages[0]}`)).toMatchObject({ observed: true, fleetId: null });
});
