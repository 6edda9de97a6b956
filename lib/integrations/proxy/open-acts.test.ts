import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { REFUND, repeating, saying, scripted, STATELESS, textOf } from "./testing/scripted";

useScratchDatabase();

const order = { order: 7 };
const round = (requestState) => ({ _meta: STATELESS, requestState });
const REFUSED = /^Stemma: effect-unconfirmed/;

/** A server that wants two more rounds before it pays. */
async function asking(rule = {}) {
  const proxy = await scripted({ rules: { refund: { ...REFUND, ...rule } } });
  proxy.server.on["tools/call"] = ({ requestState = "" }) => ({
    result:
      requestState === "++"
        ? saying("paid", { resultType: "complete" })
        : { resultType: "input_required", requestState: `${requestState}+` },
  });
  return { ...proxy, refund: (state, input = order) => proxy.host.call("refund", input, round(state)) };
}

test("the rounds of a call that needs input are one attempt, and only the last is its receipt", async () => {
  const { refund, server, fleet, statuses } = await asking();
  expect((await refund()).result).toEqual({ resultType: "input_required", requestState: "+" });
  expect(await statuses()).toEqual(["unconfirmed"]);
  expect(textOf(await refund())).toMatch(REFUSED);
  expect(textOf(await refund("made up"))).toMatch(REFUSED);
  expect(textOf(await refund("+", { ...order, eur: 900 }))).toMatch(REFUSED);
  await refund("+");
  expect(textOf(await refund("+"))).toMatch(REFUSED);
  expect([await refund("++"), await refund("++"), await refund()].map(textOf)).toEqual(["paid", "paid", "paid"]);
  expect(server.calls()).toHaveLength(3);
  expect(await fleet.effects()).toMatchObject([{ status: "confirmed", attempt: 1 }]);
});

test("a round goes on only while Stemma says that its attempt is open", async () => {
  const { refund, server, fleet } = await asking();
  await refund();
  fleet.network.down = true;
  expect(textOf(await refund("+"))).toMatch(/^Stemma: unreachable/);
  fleet.network.down = false;
  const [{ key }] = await fleet.effects();
  await (await fleet.agentOf("t")).confirmEffect({ key, receipt: saying("paid by hand") });
  expect([textOf(await refund("+")), server.calls().length]).toEqual(["paid by hand", 1]);
});

test("a tool that asks before it acts leaves no doubt if nobody answers", async () => {
  const { refund, statuses } = await asking({ interrupts: "before-acting" });
  await refund();
  expect(await statuses()).toEqual(["absent"]);
  expect([textOf(await refund("++")), await statuses()]).toEqual(["paid", ["confirmed"]]);
});

test("a task of 2025 is confirmed by its result, and a host that wants one is refused by an error", async () => {
  const { host, server, statuses } = await scripted();
  const task = { taskId: "a", status: "working" };
  server.on["tools/call"] = () => ({ result: { task } });
  server.on["tasks/get"] = () => ({ result: { ...task, status: "completed" } });
  server.on["tasks/result"] = () => ({
    result: saying("paid", { _meta: { "io.modelcontextprotocol/related-task": { taskId: "a" } } }),
  });
  expect((await host.call("refund", order, { task: {} })).result).toEqual({ task });
  expect((await host.call("refund", order, { task: {} })).error.message).toMatch(REFUSED);
  await host.ask("tasks/get", { taskId: "a" });
  expect(await statuses()).toEqual(["unconfirmed"]);
  await host.ask("tasks/result", { taskId: "a" });
  expect((await host.call("refund", order)).result).toEqual(repeating("paid"));
  expect((await host.call("refund", order, { task: {} })).error.message).toMatch(/already been done.*paid/);
});

test.each([
  [{ status: "working" }, "absent", "unconfirmed"],
  [{ status: "cancelled" }, "absent", "unconfirmed"],
  [{ status: "completed", result: saying("paid") }, undefined, "confirmed"],
  [{ status: "completed", result: saying("no", { isError: true }) }, undefined, "unconfirmed"],
  [{ status: "failed", error: { code: 1, message: "no" } }, "absent", "absent"],
])("a task of 2026 is settled by what the host hears of it: %j", async (state, onError, status) => {
  const { host, server, statuses } = await scripted({ rules: { refund: { ...REFUND, onError } } });
  server.on["tools/call"] = () => ({ result: { resultType: "task", taskId: "a", status: "working" } });
  server.on["tasks/get"] = () => ({ result: { taskId: "a", ...state } });
  await host.call("refund", order, { _meta: STATELESS });
  expect((await host.ask("tasks/get", { taskId: "a" })).result).toEqual({ taskId: "a", ...state });
  expect(await statuses()).toEqual([status]);
});
