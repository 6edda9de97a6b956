import { randomBytes, randomUUID } from "node:crypto";

const hex = (bytes) => randomBytes(bytes).toString("hex");

function anyValue(value) {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "boolean") return { boolValue: value };
  if (typeof value === "number") return { intValue: String(value) };
  return Array.isArray(value)
    ? { arrayValue: { values: value.map(anyValue) } }
    : { kvlistValue: { values: keyValues(value) } };
}

const keyValues = (fields) =>
  Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : { key, value: anyValue(value) }));

/** An OTLP export request, as JSON. */
export const requestOf = (spans, resource = {}) => ({
  resourceSpans: [
    {
      resource: { attributes: keyValues({ "service.name": "shop", ...resource }) },
      scopeSpans: [{ scope: { name: "script" }, spans }],
    },
  ],
});

export const asking = (text) => ({
  "gen_ai.input.messages": JSON.stringify([{ role: "user", parts: [{ type: "text", content: text }] }]),
});

export const inConversation = (id) => ({ "gen_ai.conversation.id": id });

/** Writes one trace. `spans` are in the order in which they end, as an exporter sends them. */
export class TraceScript {
  traceId = hex(16);
  spans = [];
  open = [];

  constructor(public clock = Date.UTC(2026, 2, 1)) {}

  span(name, attributes = {}, inside = () => {}, fields = {}) {
    const tick = () => `${(this.clock += 1000)}000000`;
    const span = { traceId: this.traceId, spanId: hex(8), parentSpanId: this.open.at(-1) ?? "", name };
    const startTimeUnixNano = tick();
    this.open.push(span.spanId);
    inside(this);
    this.open.pop();
    const times = { startTimeUnixNano, endTimeUnixNano: tick() };
    this.spans.push({ ...span, ...times, attributes: keyValues(attributes), status: {}, ...fields });
    return this;
  }

  agent(name, attributes, inside, fields) {
    const own = { "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name };
    return this.span(`invoke_agent ${name}`, { ...own, ...attributes }, inside, fields);
  }

  chat(attributes) {
    return this.span("chat model", { "gen_ai.operation.name": "chat", ...attributes });
  }

  tool(name, input, { result, attributes, inside, ...fields } = {}) {
    const own = {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": "call_0",
      "gen_ai.tool.call.arguments": input,
      "gen_ai.tool.call.result": result,
    };
    return this.span(`execute_tool ${name}`, { ...own, ...attributes }, inside, fields);
  }
}

/** Two turns of one conversation. The first has a subagent, and only its call to the model names the conversation. */
export function refundStory(clock) {
  const id = randomUUID();
  const first = new TraceScript(clock).span("POST /chat", { "http.route": "/chat" }, (trace) =>
    trace.agent("support", {}, () => {
      trace.chat({ ...inConversation(id), ...asking("Refund order 7") }).tool("get_order", { order: 7 });
      trace.span("queue", {}, () => trace.agent("billing", {}, () => trace.tool("issue_refund", { order: 7 })));
      trace.tool("send_email", '{"to":"customer"}', { result: "sent" });
    }),
  );
  const second = new TraceScript(first.clock).agent(
    "support",
    { ...inConversation(id), ...asking("Thanks") },
    (trace) => trace.tool("close_ticket", { ticket: 3 }),
  );
  return { id, spans: [...first.spans, ...second.spans] };
}
