import { expect, onTestFinished, test, vi } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { actOf } from "./act";
import { REFUND, repeating, saying, scripted, STATELESS, textOf, until } from "./testing/scripted";

useScratchDatabase();

const order = { order: 7 };
const badArguments = (tool) => `Input validation error: Invalid arguments for tool ${tool}: eur: expected number`;
const inThread = (threadId) => ({ _meta: { threadId } });

test("an act reaches the server once, at the same time or later, in this conversation or another", async () => {
  const amount = { value: "{pay.eur}", unit: "EUR" };
  const rules = { refund: { ...REFUND, amount, for: "{who}", summary: "Refund {order}" } };
  const { host, server, fleet } = await scripted({ rules });
  const input = { order: 7, pay: { eur: 19.5 }, who: "customer-3" };
  const both = await Promise.all([host.call("refund", input), host.call("refund", input)]);
  expect([...both, await host.call("refund", input)].map(textOf)).toEqual(["done 1", "done 1", "done 1"]);
  expect(textOf(await host.call("refund", input, inThread("u")))).toMatch(/^Stemma: possible-repeat.*another conv/);
  expect(textOf(await host.call("refund", { ...input, note: "again" }))).toMatch(/^Stemma: possible-repeat/);
  expect(server.calls()).toHaveLength(1);
  expect(await fleet.effects()).toMatchObject([
    { target: "order/7", amount: { value: "19.5", unit: "EUR" }, for: "customer-3", summary: "Refund 7" },
  ]);
});

test("a new act costs the gate's two requests and no more", async () => {
  const { host, fleet } = await scripted();
  await host.call("refund", { order: 1 });
  fleet.network.requests = 0;
  await host.call("refund", { order: 2 });
  expect(fleet.network.requests).toBe(2);
});

test("a change to what is repeatable counts from the next call", async () => {
  const { host, fleet } = await scripted();
  await host.call("refund", order);
  await fleet.admin.publishFleetPolicy(fleet.id, { repeatable: ["payments.*"] });
  expect(textOf(await host.call("refund", order))).toBe("done 2");
  await fleet.admin.publishFleetPolicy(fleet.id, {});
  expect(textOf(await host.call("refund", order))).toBe("done 1");
});

test("it follows a handoff, and stops with a retired agent", async () => {
  const { host, fleet } = await scripted();
  await host.call("refund", { order: 1 });
  const next = await (await fleet.agentOf("t")).handoff({ document: { scope_state: "One refund paid." } });
  expect(textOf(await host.call("refund", { order: 2 }))).toBe("done 2");
  await next.retire({ reason: "Over." });
  expect(textOf(await host.call("refund", { order: 3 }))).toMatch(/^Stemma: incarnation-inactive/);
});

test.each([
  ["isError", { result: saying("timed out", { isError: true }) }, undefined, "unconfirmed"],
  ["isError", { result: saying("declined", { isError: true }) }, "absent", "absent"],
  ["a JSON-RPC error", { error: { code: -32603, message: "broken" } }, undefined, "unconfirmed"],
  ["a JSON-RPC error", { error: { code: -32602, message: "no such order" } }, "absent", "absent"],
  [
    "arguments that the SDK refused",
    { result: saying(badArguments("refund"), { isError: true }) },
    undefined,
    "absent",
  ],
  ["those of another tool", { result: saying(badArguments("mail"), { isError: true }) }, undefined, "unconfirmed"],
  ["a demand to sign in first", { error: { code: -32042, message: "sign in" } }, undefined, "absent"],
  ["an unknown kind of result", { result: { resultType: "later" } }, "absent", "unconfirmed"],
])("%s goes to the host, and is no receipt (%#)", async (_, answer, onError, status) => {
  const { host, server, statuses } = await scripted({ rules: { refund: { ...REFUND, onError } } });
  server.on["tools/call"] = () => answer;
  expect(await host.call("refund", order)).toEqual({ jsonrpc: "2.0", id: 1, ...answer });
  expect(await statuses()).toEqual([status]);
  await host.call("refund", order);
  expect(server.calls()).toHaveLength(status === "absent" ? 2 : 1);
});

test("an act in doubt says what its call ended with, and the arguments that its target leaves out", async () => {
  const { host, server, fleet } = await scripted();
  server.on["tools/call"] = () => ({ result: saying("The bank timed out", { isError: true }) });
  await host.call("refund", { order: 1, iban: "DE02" });
  server.on["tools/call"] = () => void server.die();
  await host.call("refund", { order: 2 });
  expect(await fleet.effects()).toMatchObject([
    { status: "unconfirmed", doubt: "The bank timed out", summary: '{"iban":"DE02"}' },
    { status: "unconfirmed", doubt: "The MCP server stopped before it answered.", summary: null },
  ]);
});

test("a call that lacks what its rule names, or has a bad amount, is refused", async () => {
  const { host, server } = await scripted({
    rules: { refund: { ...REFUND, amount: { value: "{eur}", unit: "EUR" } } },
  });
  expect(textOf(await host.call("refund", { order: null, eur: 1 }))).toBe(
    "Stemma: invalid-request. 'refund' needs the argument 'order'. Correct the input, and call again.",
  );
  expect(textOf(await host.call("refund", { order: 1, eur: -5 }))).toMatch(/'amount.value' must be a decimal/);
  expect(server.calls()).toEqual([]);
});

test("a secret among the arguments is masked in the target, and still tells two calls apart", () => {
  const [one, other] = ["a", "b"].map((letter) => actOf("login", { password: letter.repeat(12) }, {}).target);
  expect(one).toMatch(/^\{"password":\[masked\]\}/);
  expect(one).not.toBe(other);
});

test("any name makes an action, and any arguments a short target", async () => {
  const { host, server, fleet } = await scripted();
  const long = `\0\ud800${"x".repeat(1_100_000)}`;
  await host.call("send", { b: 1, a: "é" });
  await host.call("send", { a: "é", b: 1 });
  for (const name of ["send mail", "send+mail", "n".repeat(300)]) await host.call(name);
  for (const end of ["a", "b"]) await host.call("write", { text: long + end });
  const effects = await fleet.effects();
  expect([server.calls().length, effects.length]).toEqual([6, 6]);
  expect(effects).toContainEqual(expect.objectContaining({ action: "mcp.send", target: '{"a":"é","b":1}' }));
  expect(effects.filter(({ action }) => /^mcp\.send_mail-\w{8}$/.test(action))).toHaveLength(2);
  expect(Math.max(...effects.map(({ target }) => target.length))).toBe(300);
});

test.each([
  ["large text", saying("x".repeat(1_100_000), { structuredContent: { id: 1 } }), { structuredContent: { id: 1 } }],
  ["large data", saying("paid", { structuredContent: { id: "x".repeat(1_100_000) } }), { isError: true }],
  ["a NUL", saying("\0", { structuredContent: { id: 1 } }), { isError: true }],
])("a result with %s arrives whole, and its repeat fits the output schema", async (_, result, repeat) => {
  const { host, server, statuses } = await scripted({ tools: [{ name: "refund", outputSchema: { type: "object" } }] });
  server.on["tools/call"] = () => ({ result });
  expect((await host.call("refund", order)).result).toEqual(result);
  expect((await host.call("refund", order)).result).toEqual(
    saying(expect.stringContaining("already been done"), repeat),
  );
  expect([server.calls().length, await statuses()]).toEqual([1, ["confirmed"]]);
});

test("a repeat is put in its own host's revision", async () => {
  const { host, server } = await scripted();
  server.on["tools/call"] = () => ({ result: saying("paid", { resultType: "complete" }) });
  await host.call("refund", order, { _meta: STATELESS });
  expect((await host.call("refund", order)).result).toEqual(repeating("paid"));
  expect((await host.call("refund", order, { _meta: STATELESS })).result.resultType).toBe("complete");
});

test("a receipt that a person gave is told in words", async () => {
  const { host, server, fleet } = await scripted();
  server.on["tools/call"] = () => ({ result: saying("timed out", { isError: true }) });
  await host.call("refund", order);
  const [{ key }] = await fleet.effects();
  await (await fleet.agentOf("t")).confirmEffect({ key, receipt: { id: "re_1" } });
  expect(textOf(await host.call("refund", order))).toMatch(/already been done.*\{"id":"re_1"\}/);
});

test("a call has a long lease, and is not cut off even at the end of it", async () => {
  const { host, server, fleet, statuses } = await scripted();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  server.on["tools/call"] = async () => {
    const [{ key }] = await fleet.effects();
    const { leaseRemainingMs } = await (await fleet.agentOf("t")).effectState(key);
    vi.advanceTimersByTime(leaseRemainingMs + 60_000);
    return { result: saying(`${Math.ceil(leaseRemainingMs / 60_000)} minutes`) };
  };
  expect([textOf(await host.call("refund", order)), await statuses()]).toEqual(["15 minutes", ["confirmed"]]);
});

test("with Stemma down, only read-only tools run, and a receipt is handed in later", async () => {
  const tools = [{ name: "look", annotations: { readOnlyHint: true } }];
  const { host, server, fleet, statuses } = await scripted({ tools });
  server.on["tools/call"] = ({ name }) => ((fleet.network.down = true), { result: saying(name) });
  expect(textOf(await host.call("refund", order))).toBe("refund");
  expect(textOf(await host.call("refund", { order: 8 }))).toMatch(/^Stemma: unreachable.*Nothing was done/);
  expect(textOf(await host.call("look"))).toBe("look");
  fleet.network.down = false;
  expect(textOf(await host.call("refund", order))).toBe("refund");
  expect([server.calls().length, await statuses()]).toEqual([2, ["confirmed"]]);
});

test.each(["a while later", "as the proxy stops"])("a receipt is handed in %s, with no further call", async (when) => {
  const { host, server, fleet, relay, statuses } = await scripted();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  server.on["tools/call"] = () => ((fleet.network.down = true), { result: saying("paid") });
  await host.call("refund", order);
  await vi.advanceTimersByTimeAsync(6000);
  expect(await statuses()).toEqual(["unconfirmed"]);
  fleet.network.down = false;
  await (when === "a while later" ? vi.advanceTimersByTimeAsync(6000) : relay.stop());
  await until(async () => (await statuses())[0] === "confirmed");
  expect(await fleet.effects()).toMatchObject([{ receipt: saying("paid") }]);
});

const acts = [{ action: "payments.*", approve: true }];

test.each([
  [(fleet, id) => fleet.approve(id), /^done 1$/],
  [(fleet, id) => fleet.admin.decide(id, { decision: "reject", reason: "No." }), /^Stemma: approval-denied/],
  [(fleet, id) => fleet.admin.withdrawReview(id, { reason: "Stale." }), /^Stemma: review-obsolete/],
])("a call waits for a person's decision (%#)", async (decide, words) => {
  const { host, server, fleet } = await scripted({ policy: { acts }, approvalWaitMs: 60_000 });
  const answer = host.call("refund", order);
  const { id } = await until(async () => (await fleet.reviews())[0]);
  expect(server.calls()).toEqual([]);
  await decide(fleet, id);
  expect(textOf(await answer)).toMatch(words);
});

test.each([[[]], [["payments.*"]]])("after its wait, the same call finds its approval (%#)", async (repeatable) => {
  const { host, fleet } = await scripted({ policy: { acts, repeatable }, approvalWaitMs: 20 });
  await host.call("refund", order);
  const words = textOf(await host.call("refund", order));
  const [review, ...others] = await fleet.reviews();
  expect([words, others]).toEqual([expect.stringMatching(`^Stemma: approval-required.*/reviews/${review.id}`), []]);
  await fleet.approve(review.id);
  expect(textOf(await host.call("refund", order))).toBe("done 1");
});

test("stopping ends a wait for a person", async () => {
  const { host, fleet, relay } = await scripted({ policy: { acts }, approvalWaitMs: 3_600_000 });
  const answer = host.call("refund", order);
  await until(async () => (await fleet.reviews())[0]);
  await relay.stop();
  expect(textOf(await answer)).toMatch(/^Stemma: approval-required/);
});
