import { expect, test, vi } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { activated, all, client, losing } from "@/lib/client/testing/clients";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { guard } from "./guard";
import { newFleet } from "./testing/fleet";

useScratchDatabase();

const refund = { tool: "refund", input: { order: 7 }, effect: { action: "payments.refund", target: "order/7" } };
const statuses = async (id: string) => (await all(client().effects(id))).map(({ status }) => status);

test("a made key does not depend on the order of the input's fields", async () => {
  const { agent } = await activated();
  const pay = vi.fn(() => "paid");
  expect(await guard({ ...refund, agent, input: { order: 7, euros: 4 } }, pay)).toBe("paid");
  expect(await guard({ ...refund, agent, input: { euros: 4, order: 7 } }, pay)).toBe("paid");
  await expect(guard({ ...refund, agent, input: { euros: 5, order: 7 } }, pay)).rejects.toMatchObject({
    code: "possible-repeat",
    message: expect.stringMatching(/^Stemma: possible-repeat\. .*Do not do it again/),
  });
  expect(pay).toHaveBeenCalledOnce();
});

test.each([
  ["a call id", (n: number) => ({ callId: `call-${n}` }), 3],
  ["a task", (_: number, calls: Map<string, number>) => ({ task: { id: "task", calls } }), 3],
  ["neither", () => ({}), 6],
])("a repeatable change to A, B and A is three acts, known again by %s", async (_, occasion, acts) => {
  const { agent } = await activated({ scopes: ["crm.*"], policy: { repeatable: ["crm.*"] } });
  const changes: string[] = [];
  for (const calls of [new Map(), new Map()]) {
    for (const [n, to] of ["A", "B", "A"].entries()) {
      const effect = { action: "crm.address", target: "customer:1" };
      await guard({ agent, tool: "move", input: { to }, effect, ...occasion(n, calls) }, () => changes.push(to));
    }
  }
  expect(changes).toEqual(["A", "B", "A", "A", "B", "A"].slice(0, acts));
});

test.each([
  [undefined, "unconfirmed"],
  ["absent", "absent"],
] as const)("with onError %s, an error result leaves the act %s and its promise owed", async (onError, status) => {
  const { agent, id } = await activated();
  await agent.promise({ id: "p", creditor: "customer:1", terms: "Refund" });
  const failure = { isError: true, content: [{ type: "text", text: "declined" }] };
  const effect = { ...refund.effect, discharges: "p" };
  expect(await guard({ ...refund, agent, effect, onError }, () => failure)).toBe(failure);
  expect(await statuses(id)).toEqual([status]);
  expect((await agent.manifest()).commitments).toMatchObject([{ id: "p", status: "active" }]);
});

test("an act in doubt has its tool's error, masked, until the next attempt or an erasure", async () => {
  const { agent, id } = await activated();
  const call = { ...refund, agent, effect: { ...refund.effect, for: "customer:1" } };
  const fail = (words: string) => expect(guard(call, () => Promise.reject(new Error(words)))).rejects.toThrow();
  const effects = () => all(client().effects(id));
  await fail("Timed out at https://shop:hunter2secret@bank.example/pay");
  const [{ key, doubt }] = await effects();
  expect(doubt).toMatch(/^Timed out at (?!.*hunter2)/);

  await agent.readBackEffect({ key, attempt: 1, outcome: "absent", evidence: "Not at the bank" });
  const late = agent.doubtEffect({ key, attempt: 1, evidence: "Too late" });
  await expect(late).rejects.toMatchObject({ code: "stale-attempt" });
  await guard(call, async () => {
    expect((await effects())[0]).not.toHaveProperty("doubt");
    return { isError: true, content: "No answer for account DE02" };
  });
  expect(await effects()).toMatchObject([{ status: "unconfirmed", doubt: "No answer for account DE02" }]);

  await apiClient().post(`/lineages/${id}/erasures`, { creditor: "customer:1", reason: "Asked to" });
  expect(await effects()).toMatchObject([{ status: "unconfirmed", doubt: expect.stringContaining("[erased") }]);
});

test("a retry reads a doubt back, and does not act again", async () => {
  const { agent, id } = await activated();
  const timeout = new Error("timed out");
  await expect(guard({ ...refund, agent }, () => Promise.reject(timeout))).rejects.toBe(timeout);
  const pay = vi.fn();
  await expect(guard({ ...refund, agent }, pay)).rejects.toThrow(/effect-unconfirmed.*Do not try again/);
  const readback = () => ({ outcome: "happened" as const, receipt: "found" });
  expect(await guard({ ...refund, agent, readback }, pay)).toBe("found");
  expect([pay.mock.calls, await statuses(id)]).toEqual([[], ["confirmed"]]);
});

test("with Stemma unreachable, nothing acts", async () => {
  const { connect } = await activated();
  const agent = await connect({ retries: 0, fetch: losing("request", "effect.begin") });
  const pay = vi.fn();
  await expect(guard({ ...refund, agent }, pay)).rejects.toThrow(/unreachable.*Nothing was done/);
  expect(pay).not.toHaveBeenCalled();
});

test("an effect with no target is named as the cause", async () => {
  const { agent } = await activated();
  const effect = { action: "payments.refund" } as typeof refund.effect;
  await expect(guard({ ...refund, agent, effect }, vi.fn())).rejects.toThrow(
    "'refund' must have an action and a target",
  );
});

test.each(["confirmed", "unconfirmed"])(
  "another conversation's %s act is neither shown nor read back",
  async (status) => {
    const fleet = await newFleet();
    const [first, second] = [await fleet.agentOf("first"), await fleet.agentOf("second")];
    await first.beginEffect({ ...refund.effect, key: "secret-key", for: "customer:secret" });
    if (status === "confirmed") await first.confirmEffect({ key: "secret-key", receipt: "secret receipt" });

    const [pay, readback] = [vi.fn(), vi.fn()];
    const refusal = await guard({ ...refund, agent: second, readback }, pay).catch((error) => error);
    expect(refusal.details).toEqual({
      effect: { ...refund.effect, status, occurredAt: expect.any(String), elsewhere: true },
    });
    expect(refusal.message).toContain("in another conversation");
    expect(refusal.message).not.toMatch(new RegExp(`secret|${first.id}`));
    expect([pay.mock.calls, readback.mock.calls]).toEqual([[], []]);
  },
);
