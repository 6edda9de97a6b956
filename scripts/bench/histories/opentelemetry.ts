// Generates what a collector's file exporter writes: a request on each line, and children before their parents. A span
// is about 3 kB, most of it tool output, and one in ten is a call that changes something.
import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

const SPANS_PER_REQUEST = 64;
const TURNS_PER_CONVERSATION = 12;
const REQUESTS_PER_FILE = 500;
const SOURCE =
  'export function price(item: Item): number {\n  return item.net * (1 + item.rate); // "net" → gross\n}\n';

type Texts = Record<string, string>;

const source = (length: number): string => SOURCE.repeat(length / SOURCE.length + 1).slice(0, length);
const hex = (serial: number, length: number): string =>
  (Math.imul(serial, 2654435761) >>> 0).toString(16).padStart(8, "0") + serial.toString(16).padStart(length - 8, "0");
const attributesOf = (texts: Texts): object[] =>
  Object.entries(texts).map(([key, stringValue]) => ({ key, value: { stringValue } }));

function* spans(): Generator<object, never> {
  let [serial, clock, traceId] = [0, Date.UTC(2026, 0, 1), ""];
  const now = (): string => `${(clock += 500)}000000`;

  function* span(
    name: string,
    parent: string,
    texts: Texts,
    inside?: (id: string) => Iterable<object>,
  ): Generator<object> {
    const [spanId, startTimeUnixNano] = [hex(++serial, 16), now()];
    yield* inside?.(spanId) ?? [];
    const times = { startTimeUnixNano, endTimeUnixNano: now() };
    yield {
      traceId,
      spanId,
      parentSpanId: parent,
      name,
      kind: 1,
      ...times,
      attributes: attributesOf(texts),
      status: {},
    };
  }

  const tool = (parent: string, name: string, input: Texts, result: string): Iterable<object> =>
    span(`execute_tool ${name}`, parent, {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": `call_${hex(serial, 24)}`,
      "gen_ai.tool.call.arguments": JSON.stringify(input),
      "gen_ai.tool.call.result": result,
    });

  function* work(agent: string): Generator<object> {
    const chat = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "model" };
    const path = `/srv/shop/src/module-${serial % 200}.ts`;
    for (let read = 0; read < 3; read++) {
      yield* span("chat model", agent, chat);
      yield* tool(agent, "read_file", { path }, source(7600));
    }
    yield* tool(agent, "bash", { command: "git diff --stat" }, source(2500));
    yield* span("chat model", agent, chat);
    yield* serial % 3
      ? tool(agent, "edit_file", { path, text: source(400) }, "Edited.")
      : tool(agent, "bash", { command: `npm test -- ${path}` }, source(3000));
  }

  for (let turn = 0; ; turn++) {
    traceId = hex(turn + 1, 32);
    const request = [{ role: "user", parts: [{ type: "text", content: `Correct the prices in module ${turn}` }] }];
    const agent = (name: string): Texts => ({
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": name,
      "gen_ai.conversation.id": `conv_${hex(Math.floor(turn / TURNS_PER_CONVERSATION), 24)}`,
      "gen_ai.input.messages": JSON.stringify(request),
    });
    yield* span("POST /chat", "", { "http.route": "/chat" }, (root) =>
      span("invoke_agent coder", root, agent("coder"), function* (coder) {
        for (let round = 0; round < 4; round++) yield* work(coder);
        if (turn % 6 === 0) yield* span("invoke_agent tester", coder, agent("tester"), work);
      }),
    );
  }
}

export function writeHistory(folder: string, megabytes: number): void {
  mkdirSync(folder, { recursive: true });
  const resource = { attributes: attributesOf({ "service.name": "coder", "process.working_directory": "/srv/shop" }) };
  const all = spans();
  for (let [files, bytes] = [0, 0]; bytes < megabytes * 1e6; files++) {
    const file = openSync(join(folder, `traces-${files}.jsonl`), "w");
    for (let requests = 0; requests < REQUESTS_PER_FILE && bytes < megabytes * 1e6; requests++) {
      const batch = Array.from({ length: SPANS_PER_REQUEST }, () => all.next().value);
      const request = { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: "agent" }, spans: batch }] }] };
      bytes += writeSync(file, `${JSON.stringify(request)}\n`);
    }
    closeSync(file);
  }
}
