import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { inConversation, refundStory, requestOf, TraceScript } from "@/lib/importers/opentelemetry/testing/script";
import { WAIT_MS } from "@/lib/importers/opentelemetry/trace";
import { importFiles, lineageIn, NOTHING } from "@/lib/importers/testing/import";
import { fuzzing } from "@/lib/importers/testing/mutations";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { MAX_HELD_SPANS, releaseSilentTraces, startSpanWatch } from "./spans";

useScratchDatabase({ perTest: true });
const api = apiClient();
const send = (spans) => api.post("/otlp/v1/traces", requestOf(spans));
const restart = () => startSpanWatch()();
afterEach(restart);

const REFUND = ["Refund order 7: tool.close_ticket", "Refund order 7: tool.send_email", "billing: tool.issue_refund"];

async function actsIn(id) {
  const { incarnations, effects } = await lineageIn(api, id);
  const nameOf = (incarnationId) => incarnations.find((one) => one.id === incarnationId).name;
  return effects.map(({ incarnationId, action }) => `${nameOf(incarnationId)}: ${action}`).sort();
}

const lineages = async () => (await api.get("/lineages")).items.map(({ id }) => id);
const allActs = async () => (await Promise.all((await lineages()).map(actsIn))).flat().sort();

test("however spans are batched and repeated, each call is recorded once, under its agent", async () => {
  const cuts = fc.array(fc.record({ size: fc.integer({ min: 1, max: 4 }), twice: fc.boolean() }), { minLength: 10 });
  const property = fc.asyncProperty(cuts, async (batches) => {
    const { id, spans } = refundStory();
    for (const { size, twice } of batches) {
      const batch = spans.splice(0, size);
      await Promise.all([send(batch), twice && send(batch)]);
    }
    expect(await actsIn(id)).toEqual(REFUND);
  });
  await fc.assert(property, fuzzing(10));
  await restart();
  expect(await lineages()).toHaveLength(10);
});

test("a call that comes after its subagent has returned is still the subagent's", async () => {
  const { id, spans } = refundStory();
  const late = spans.filter(({ name }) => name.endsWith("issue_refund"));
  await send(spans.filter((span) => !late.includes(span)));
  await send(late);
  expect(await actsIn(id)).toEqual(REFUND);
  expect((await lineageIn(api, id)).operations).toEqual({ activate: 1, delegate: 1 });
});

test("a batch that is sent again after a restart adds nothing, and nor does a file of the same spans", async () => {
  const { id, spans } = refundStory();
  await send(spans);
  for (const batch of [spans.slice(2, 4), spans.slice(5, 6), spans]) {
    await restart();
    await send(batch);
  }
  await restart();
  expect((await importFiles(api, { a: [requestOf(spans)] })).added).toEqual(NOTHING);
  expect([await lineages(), await allActs()]).toEqual([[id], REFUND]);
});

test("a call whose parent does not come in time is recorded under its trace, and only there", async () => {
  const { spans, traceId } = new TraceScript().agent("clerk", inConversation("c1"), (trace) => trace.tool("pay", {}));
  await send(spans.slice(0, 1));
  await releaseSilentTraces();
  expect(await lineages()).toEqual([]);
  await releaseSilentTraces(Date.now() + WAIT_MS);
  await send(spans);
  expect(await allActs()).toEqual([`shop · ${traceId}: tool.pay`]);
});

test("past the limit, finished traces are forgotten first, and then waiting calls are recorded", async () => {
  const filler = (count, parentSpanId) => {
    const { traceId } = new TraceScript();
    return Array.from({ length: count }, (_, n) => ({ traceId, spanId: `${n + 1}`.padStart(16, "0"), parentSpanId }));
  };
  await send(new TraceScript().agent("clerk", {}, (trace) => trace.tool("pay", {})).spans.slice(0, 1));
  await send(filler(MAX_HELD_SPANS - 1));
  await send(filler(MAX_HELD_SPANS - 1, "f".repeat(16)));
  expect(await allActs()).toEqual([]);
  await send(filler(1));
  expect(await allActs()).toHaveLength(1);
});

test("a file that grows while its agent works adds each call once", async () => {
  const { spans } = refundStory(Date.now());
  const lines = spans.map((span) => requestOf([span]));
  for (let count = 1; count <= lines.length; count++) await importFiles(api, { a: lines.slice(0, count) });
  expect(await allActs()).toEqual(REFUND);
});
