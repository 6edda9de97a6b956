import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe } from "../testing/read";
import { storyOf } from "../testing/story";
import { openTelemetry } from "./format";
import { ATTR, OPERATION } from "./names";
import { asking, inConversation, refundStory, requestOf, TraceScript } from "./testing/script";

const read = (spans, resource) => observe({ "traces.jsonl": [requestOf(spans, resource)] });
const storyIn = async ({ spans }) => storyOf((await read(spans)).observations);
const asked = (text) => ({ ...inConversation("c1"), ...asking(text) });

test("the names are those of the semantic conventions", () => {
  for (const [name, value] of Object.entries(ATTR)) expect(value).toBe(conventions[`ATTR_${name}`]);
  for (const [name, value] of Object.entries(OPERATION))
    expect(value).toBe(conventions[`GEN_AI_OPERATION_NAME_VALUE_${name}`]);
});

test("a conversation's traces are one session, and a nested agent is its delegate", async () => {
  const { id, spans } = refundStory();
  const { observations, of, warnings, skipped } = await read(spans);
  expect(storyOf(observations)).toEqual([
    "Refund order 7: starts",
    "billing: delegate of Refund order 7",
    "billing: tool.issue_refund order: 7 (succeeded)",
    "billing: end",
    "Refund order 7: tool.send_email to: customer (succeeded)",
    "Refund order 7: tool.close_ticket ticket: 3 (succeeded)",
  ]);
  expect(of("session")[0]).toMatchObject({
    session: id,
    transcriptId: id,
    source: "opentelemetry",
    at: "2026-03-01T00:00:02.000Z",
    labels: { service: "shop", agent: "support" },
  });
  expect([warnings, skipped]).toEqual([[], { "spans that are not GenAI": 2 }]);
});

test("the result is the same however the spans are ordered, repeated, filed or spelt", async () => {
  const { spans } = refundStory();
  const lines = spans.map((span) => requestOf([span]));
  const respelt = (spell) =>
    spans.map((span) => ({
      ...span,
      ...Object.fromEntries(["traceId", "spanId", "parentSpanId"].map((key) => [key, spell(span[key])])),
    }));
  const { observations } = await read(spans);
  for (const files of [
    { a: lines.toReversed() },
    { a: lines.slice(3), b: lines.slice(0, 6) },
    { a: JSON.stringify(requestOf(spans), null, 2) },
    { a: [requestOf(respelt((id) => id.toUpperCase()))] },
    { a: [requestOf(respelt((id) => Buffer.from(id, "hex").toString("base64")))] },
  ])
    expect((await observe(files)).observations).toEqual(observations);
});

test("a session says where it worked, what it was asked and when it was last heard of", () => {
  const reading = openTelemetry.read({ warn() {}, skip() {} });
  const { spans } = new TraceScript().agent("coder", asked("Fix it"));
  const resource = {
    "process.working_directory": "/srv/shop",
    "vcs.ref.head.name": "fix",
    "vcs.repository.url.full": "https://example.com/shop",
  };
  reading.file("a").record(requestOf(spans, resource), 1);
  expect(reading.sessions()).toMatchObject([
    {
      cwd: "/srv/shop",
      labels: { cwd: "/srv/shop" },
      branches: ["fix"],
      repository: "https://example.com/shop",
      asked: "Fix it",
      lastAt: "2026-03-01T00:00:02.000Z",
    },
  ]);
});

test("tool calls become acts, with their outcomes and commits, and without secrets", async () => {
  const secret = `ghp_${"a".repeat(30)}`;
  const { spans } = new TraceScript().agent("coder", { ...inConversation(secret), ...asking(secret) }, (trace) => {
    trace.tool("Bash", { command: "git status" }).tool("Read", { file_path: "a.ts" });
    trace.tool("bash", { command: "git commit -m Fix" }, { result: "[main 04fc433] Fix" });
    trace.tool("write_file", { path: "/srv/shop/a.ts" }, { status: { code: 2, message: "Disk full" } });
    trace.tool("deploy", undefined, { attributes: { "error.type": "timeout" } });
    trace.tool("notify", `with ${secret}`, { result: { sent: true, key: secret } });
  });
  const { of, observations } = await read(spans, { "process.working_directory": "/srv/shop" });
  expect(of("effect")).toMatchObject([
    { action: "shell.run", target: "git commit -m Fix", outcome: "succeeded", refs: ["04fc433"] },
    { action: "file.write", target: "a.ts", outcome: "failed", receipt: "Disk full" },
    { action: "tool.deploy", outcome: "failed", receipt: "timeout" },
    { target: "input: with [masked]", receipt: '{"sent":true,"key":"[masked]"}' },
  ]);
  expect(JSON.stringify(observations)).not.toContain(secret);
});

test("two spans of one call count once, and an agent that calls itself through a tool is a delegate", async () => {
  const script = new TraceScript().agent("planner", asked("Plan"), (trace) =>
    trace.agent("planner", {}, () => {
      trace.tool("book", { seat: 1 }, { inside: () => trace.tool("book", { seat: 1 }) });
      trace.tool("get_help", {}, { inside: () => trace.agent("planner") });
    }),
  );
  expect(await storyIn(script)).toEqual([
    "Plan: starts",
    "Plan: tool.book seat: 1 (succeeded)",
    "planner: delegate of Plan",
    "planner: end",
  ]);
});

test("a workflow's agents are its delegates, and one that failed has not returned", async () => {
  const { spans } = new TraceScript().span("invoke_workflow review", { "gen_ai.workflow.name": "review" }, (trace) =>
    trace.agent("reader").agent("judge", {}, undefined, { status: { code: "STATUS_CODE_ERROR" } }),
  );
  expect((await read(spans)).of("end").map(({ returned }) => returned)).toEqual([true, false]);
});

test("without a conversation a trace is a session, unless it only calls a model", async () => {
  const acting = new TraceScript().tool("pay", {});
  const { of, skipped } = await read([...acting.spans, ...new TraceScript().chat().spans]);
  expect(of("session")).toMatchObject([{ session: `trace-${acting.traceId}`, name: `shop · ${acting.traceId}` }]);
  expect(skipped).toEqual({ "GenAI spans with no agent, conversation or act": 1 });
});

test("a short conversation id is its service's own", async () => {
  const turn = (service) => requestOf(new TraceScript().chat(inConversation(42)).spans, { "service.name": service });
  const { of } = await observe({ a: [turn("shop"), turn("shop"), turn("bank")] });
  expect(
    of("session")
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["bank · 42", "shop · 42"]);
});

test("spans wait for a missing parent only while their trace is recent", async () => {
  const cutOff = (clock) => read(refundStory(clock).spans.slice(0, 4));
  const [recent, old] = [await cutOff(Date.now()), await cutOff()];
  expect(recent).toMatchObject({ observations: [], warnings: [{ message: expect.stringContaining("wait for") }] });
  expect([old.of("effect").length, old.warnings]).toEqual([1, []]);
});

test("a cycle and a very deep trace lose no call", async () => {
  const script = new TraceScript();
  for (let n = 0; n < 20_000; n++) script.span("step");
  const { spans } = script.tool("pay", {});
  spans.forEach((span, n) => (span.parentSpanId = spans.at(n - 1).spanId));
  expect((await read(spans)).of("effect")).toHaveLength(1);
});

test("a bad span or record costs only itself", async () => {
  const { spans } = new TraceScript().tool("pay", {});
  const records = [requestOf([{ ...spans[0], spanId: "0".repeat(16) }, ...spans]), { resourceLogs: [] }, { a: 1 }];
  const { of, warnings, skipped } = await observe({ a: records });
  expect(of("effect")).toHaveLength(1);
  expect(warnings.map(({ line }) => line)).toEqual([1, 3]);
  expect(skipped).toEqual({ "OpenTelemetry records that are not traces": 1 });
});

test.each([
  [{ resourceLogs: [] }, "OpenTelemetry logs"],
  [{ resourceMetrics: [] }, "OpenTelemetry metrics"],
  [{ resource_spans: [] }, "needs resourceSpans"],
  [{ name: "chat", context: { trace_id: "0x1", span_id: "0x2" } }, "console exporter"],
])("%j is refused by name", async (record, words) => {
  expect((await observe({ a: [record] })).warnings).toMatchObject([{ message: expect.stringContaining(words) }]);
});

test("no damage makes the reader throw", async () => {
  const files = { a: refundStory().spans.map((span) => requestOf([span])) };
  const property = fc.asyncProperty(mutationsOf(files), async (damaged) => {
    const { warnings } = await observe(damaged, [openTelemetry]);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  });
  await fc.assert(property, fuzzing(100));
});
