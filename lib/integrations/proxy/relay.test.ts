import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { saying, scripted, STATELESS, textOf, until } from "./testing/scripted";

useScratchDatabase();

const readOnly = (name, readOnlyHint = true) => ({ name, annotations: { readOnlyHint } });

test("unknown methods and fields pass unchanged, both ways", async () => {
  const { host, server, fleet } = await scripted();
  server.on["x/ask"] = () => ({ error: { code: 7, message: "no", data: { why: [1] } } });
  const answer = await host.ask("x/ask", { a: 1, _meta: { b: 2 } });
  expect(answer).toEqual({ jsonrpc: "2.0", id: 1, error: { code: 7, message: "no", data: { why: [1] } } });
  const fromServer = [{ id: 1, method: "x/back", params: { c: 3 } }, { method: "x/note" }];
  for (const message of fromServer) await server.send(message);
  await host.send({ id: 1, result: { d: 4 } });
  await host.send({ method: "x/note", params: { e: 5 } });
  expect(host.got.slice(1)).toEqual(fromServer.map((message) => ({ jsonrpc: "2.0", ...message })));
  expect(server.got).toEqual([
    { jsonrpc: "2.0", id: 1, method: "x/ask", params: { a: 1, _meta: { b: 2 } } },
    { jsonrpc: "2.0", id: 1, result: { d: 4 } },
    { jsonrpc: "2.0", method: "x/note", params: { e: 5 } },
  ]);
  expect(fleet.network.requests).toBe(0);
});

test("a gated call and its result are unchanged too", async () => {
  const { host, server } = await scripted();
  const result = saying("paid", { extra: 1, _meta: { trace: "t" } });
  server.on["tools/call"] = () => ({ result });
  const params = { name: "refund", arguments: { order: 1 }, extra: 2, _meta: { progressToken: 9 } };
  expect((await host.ask("tools/call", params)).result).toEqual(result);
  expect(server.calls()).toEqual([{ jsonrpc: "2.0", id: 1, method: "tools/call", params }]);
});

test("read-only tools are learnt from every page, once, and again after a change", async () => {
  const { host, server, statuses } = await scripted();
  let isReadOnly = true;
  server.on["tools/list"] = ({ cursor }) => ({
    result: cursor ? { tools: [readOnly("look", isReadOnly)] } : { tools: [readOnly("other"), 5], nextCursor: "2" },
  });
  expect([textOf(await host.call("look")), textOf(await host.call("look"))]).toEqual(["done 1", "done 2"]);
  expect(server.got.filter(({ method }) => method === "tools/list")).toHaveLength(2);
  expect(host.got).toHaveLength(2);
  expect(await statuses()).toEqual([]);

  isReadOnly = false;
  await server.send({ method: "notifications/tools/list_changed" });
  await host.call("look");
  expect(await statuses()).toEqual(["confirmed"]);
});

test.each([
  ["fails", () => ({ error: { code: -32603, message: "broken" } })],
  ["never ends", () => ({ result: { tools: [readOnly("look")], nextCursor: "again" } })],
  ["has a hint that is not true", () => ({ result: { tools: [readOnly("look", "true")] } })],
])("a tool is gated if the list %s", async (_, list) => {
  const { host, server, statuses } = await scripted();
  server.on["tools/list"] = list;
  await host.call("look");
  expect(await statuses()).toEqual(["confirmed"]);
});

test("a rule comes before the server's hint", async () => {
  const { host, fleet } = await scripted({ rules: { look: {}, ping: { pass: true } }, tools: [readOnly("look")] });
  await host.call("look");
  await host.call("ping");
  expect((await fleet.effects()).map(({ action }) => action)).toEqual(["mcp.look"]);
});

test("without a session, the proxy lists tools as the host, and leaves out the rest of its _meta", async () => {
  const { host, server } = await scripted();
  await host.call("refund", { order: 1 }, { _meta: { ...STATELESS, progressToken: 1 } });
  expect(server.got[0].params).toEqual({ _meta: STATELESS });
});

test("a cancelled call is cancelled at the server, gets no answer, and is in doubt", async () => {
  const { host, server, statuses } = await scripted();
  server.on["tools/call"] = () => undefined;
  await host.send({ id: "c", method: "tools/call", params: { name: "refund", arguments: { order: 1 } } });
  await until(() => server.calls().length > 0);
  const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: "c", reason: "slow" } };
  await host.send(cancel);
  expect(server.got.at(-1)).toEqual(cancel);
  expect(textOf(await host.call("refund", { order: 1 }))).toMatch(/^Stemma: effect-unconfirmed/);
  expect([host.got.length, server.calls().length, await statuses()]).toEqual([1, 1, ["unconfirmed"]]);
});

test("a call that is cancelled before it is sent leaves no doubt", async () => {
  const { host, server, statuses } = await scripted();
  void host.send({ id: "c", method: "tools/call", params: { name: "refund", arguments: { order: 1 } } });
  await host.send({ method: "notifications/cancelled", params: { requestId: "c" } });
  await until(async () => (await statuses())[0] === "absent");
  expect(textOf(await host.call("refund", { order: 1 }))).toBe("done 1");
  expect(server.got.map(({ method }) => method)).not.toContain("notifications/cancelled");
});

test("if the server dies, every request is answered, and the act is in doubt", async () => {
  const { host, server, relay, statuses } = await scripted();
  server.on["tools/call"] = () => void server.die();
  const [other, call] = await Promise.all([host.ask("resources/list"), host.call("refund", { order: 1 })]);
  expect(other.error.message).toBe("The MCP server stopped before it answered.");
  expect(call.result.isError).toBe(true);
  expect(textOf(call)).toMatch(/^Stemma: effect-unconfirmed\. The MCP server stopped .* Do not try again/);
  expect([await relay.ended, await statuses()]).toEqual([{ serverLost: true }, ["unconfirmed"]]);
});

test("a call that ends while the proxy stops has its receipt recorded first", async () => {
  const { host, server, relay, statuses } = await scripted();
  server.on["tools/call"] = () => (void relay.stop(), { result: saying("paid") });
  const answer = host.call("refund", { order: 1 });
  expect(await relay.ended).toEqual({ serverLost: false });
  expect([await statuses(), textOf(await answer)]).toEqual([["confirmed"], "paid"]);
});

test("a tool that only reads takes a very large measure, but no id that has been rounded", async () => {
  const { host } = await scripted({ tools: [readOnly("look")] });
  expect(textOf(await host.call("look", { atoms: 6.022e23 }))).toBe("done 1");
  expect(textOf(await host.call("look", { id: 2 ** 60 }))).toMatch(/^Stemma: invalid-request/);
});

test("a malformed call never reaches the server", async () => {
  const { host, server } = await scripted();
  await host.send({ method: "tools/call", params: { name: "refund", arguments: { order: 1 } } });
  for (const params of [undefined, { name: 1 }, { name: "a", arguments: [] }, { name: "a", _meta: { threadId: {} } }])
    expect((await host.ask("tools/call", params)).error.code).toBe(-32602);
  expect(textOf(await host.call("refund", { order: { id: [2 ** 53] } }))).toMatch(/exactly\. Send it as text/);
  await host.send({ id: "same", method: "resources/list" });
  await host.send({ id: "same", method: "tools/call", params: { name: "refund", arguments: { order: 1 } } });
  expect((await host.answerTo("same")).error.message).toBe("The id same is in use.");
  expect(server.calls()).toEqual([]);
});
