import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { diag, DiagLogLevel, ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { Refusal } from "@/lib/contract/refusal";
import { asking, inConversation, refundStory, requestOf } from "@/lib/importers/opentelemetry/testing/script";
import { lineageIn, rows } from "@/lib/importers/testing/import";
import { apiListener } from "@/lib/server/api";
import { recordObservations } from "@/lib/service/imports/observations";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { apiClient } from "../testing/api-client";

vi.mock("@/lib/service/imports/observations", { spy: true });

useScratchDatabase();
const api = apiClient();
const post = (body, headers) => api.send("POST", "/otlp/v1/traces", body, headers);
const databaseGoesAway = () => recordObservations.mockRejectedValueOnce(new Refusal("unavailable", "It is away."));

describe.each([
  ["JSON", JsonExporter],
  ["protobuf", ProtobufExporter],
])("the SDK's %s exporter", (_, Exporter) => {
  const server = createServer(apiListener());
  beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
  afterAll(() => void server.close().closeAllConnections());
  afterEach(() => {
    vi.unstubAllEnvs();
    diag.disable();
  });

  /** Set up as the docs say. Each span is sent by itself, as it ends. */
  async function sdk({ role = "operator", compression = "none", ...options } = {}) {
    const { token } = await api.post("/tokens", { name: "exporter", role });
    vi.stubEnv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", undefined);
    vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", `http://127.0.0.1:${server.address().port}/api/v1/otlp`);
    vi.stubEnv("OTEL_EXPORTER_OTLP_HEADERS", `Authorization=Bearer%20${token}`);
    vi.stubEnv("OTEL_EXPORTER_OTLP_COMPRESSION", compression);
    const complaints = [];
    const complain = (...words) => complaints.push(words.join(" "));
    diag.setLogger({ warn: complain, error: complain }, DiagLogLevel.WARN);
    const spanProcessors = [new SimpleSpanProcessor({ exporter: new Exporter() })];
    const provider = new TracerProvider({ spanProcessors, ...options });
    const start = (operation, attributes, parent) =>
      provider
        .getTracer("test")
        .startSpan(
          operation,
          { attributes: { "gen_ai.operation.name": operation, ...attributes } },
          parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT,
        );
    async function end(...spans) {
      for (const span of spans) {
        span.end();
        await provider.forceFlush();
      }
    }
    return { start, end, complaints };
  }

  test.each(["none", "gzip"])("records a conversation, with compression %s", async (compression) => {
    const { start, end, complaints } = await sdk({ compression });
    const id = randomUUID();
    const call = (name, input) => ({ "gen_ai.tool.name": name, "gen_ai.tool.call.arguments": input });
    const support = start("invoke_agent", { ...inConversation(id), ...asking("Refund the café") });
    const billing = start("invoke_agent", { "gen_ai.agent.name": "billing" }, support);
    const refund = start("execute_tool", call("issue_refund", '{"order":7}'), billing);
    await end(refund.setAttribute("gen_ai.tool.call.result", 0), billing);
    const email = start("execute_tool", call("send_email", ["customer"]), support);
    await end(email.setStatus({ code: SpanStatusCode.ERROR, message: "It bounced." }), support);

    const { lineage, incarnations, effects } = await lineageIn(api, id);
    expect(lineage.source).toBe("opentelemetry");
    expect(rows(incarnations, "name", "operation", "status")).toEqual([
      ["Refund the café", "activate", "active"],
      ["billing", "delegate", "retired"],
    ]);
    expect(Math.abs(Date.parse(incarnations[0].createdAt) - support.startTime[0] * 1000)).toBeLessThan(1000);
    expect(rows(effects, "action", "target", "incarnationId", "receipt").sort()).toEqual([
      ["tool.issue_refund", "order: 7", incarnations[1].id, "0"],
      ["tool.send_email", 'input: ["customer"]', id, { error: "It bounced." }],
    ]);
    expect(complaints).toEqual([]);
  });

  test("tries again when the database was away", async () => {
    const { start, end } = await sdk();
    const id = randomUUID();
    databaseGoesAway();
    await end(start("execute_tool", inConversation(id)));
    expect((await lineageIn(api, id)).effects).toHaveLength(1);
  });

  test("understands a partial success", async () => {
    const idGenerator = { generateTraceId: () => "1".repeat(32), generateSpanId: () => "0".repeat(16) };
    const { start, end, complaints } = await sdk({ idGenerator });
    await end(start("chat"));
    expect(complaints).toEqual([expect.stringMatching(/"rejectedSpans":"?1"?,.*no valid traceId or spanId/)]);
  });

  test("is refused with a viewer's token", async () => {
    const { start, end } = await sdk({ role: "viewer" });
    await expect(end(start("chat"))).rejects.toMatchObject([{ code: 403 }]);
  });
});

test("a full success is an empty answer, and counts the spans that are not GenAI", async () => {
  const { body, headers } = await post(requestOf(refundStory().spans));
  expect([body, headers.get("stemma-skipped-spans")]).toEqual([{}, "2"]);
  expect((await post({})).status).toBe(200);
});

test("an outage is a 503 that says when to try again", async () => {
  databaseGoesAway();
  const { status, headers, body } = await post(requestOf(refundStory().spans));
  expect([status, headers.get("retry-after"), body]).toEqual([503, "1", { message: "It is away." }]);
});

const GZIP = { "content-encoding": "gzip" };
const OVER_THE_LIMIT = Buffer.alloc(32 * 2 ** 20 + 1, " ");

test.each([
  ["cut-off JSON", '{"resourceSpans":[', {}, 400, "not an OTLP request"],
  ["logs", { resourceLogs: [] }, {}, 400, "OpenTelemetry logs"],
  ["damaged gzip", gzipSync("{}").subarray(0, 12), GZIP, 400, "not valid gzip"],
  ["another compression", "{}", { "content-encoding": "zstd" }, 400, "Use gzip"],
  ["too much", OVER_THE_LIMIT, {}, 413, "32 MiB"],
  ["too much once unpacked", gzipSync(OVER_THE_LIMIT), GZIP, 413, "Unpacked, the body is over the limit of 32 MiB"],
])("a body of %s is refused with a Status", async (_, body, headers, status, words) => {
  expect(await post(body, headers)).toMatchObject({ status, body: { message: expect.stringContaining(words) } });
});

test("bad protobuf is refused in protobuf", async () => {
  const { status, headers, text } = await post(Uint8Array.of(10, 99), { "content-type": "application/x-protobuf" });
  const message = "The body is not an OTLP ExportTraceServiceRequest in protobuf.";
  expect([status, headers.get("content-type")]).toEqual([400, "application/x-protobuf"]);
  expect(text).toBe(String.fromCharCode(0x12, message.length) + message);
});
