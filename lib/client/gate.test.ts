import { type Attempt, type Effect, NotPerformed } from ".";
import { describe, expect, test, vi } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { sleep } from "./sleep";
import { activated, all, client, losing } from "./testing/clients";

useScratchDatabase();

const refund = { key: "refund/1042", action: "payments.refund", target: "order/1042" };
const brief = { ...refund, leaseSeconds: 0.3 };

function provider() {
  const payments: { id: number; key: string }[] = [];
  return {
    payments,
    pay: ({ key }: Pick<Attempt, "key">) => payments[payments.push({ id: payments.length + 1, key }) - 1],
    readback({ key }: Pick<Effect, "key">) {
      const receipt = payments.find((payment) => payment.key === key);
      return receipt ? ({ outcome: "happened", receipt } as const) : ({ outcome: "absent" } as const);
    },
  };
}

const PAID = { id: 1, key: refund.key };
const fail = (error: Error) => () => Promise.reject(error);

test("it acts once, discharges the promise, and returns the stored receipt on a repeat", async () => {
  const { agent, connect } = await activated();
  const { pay, payments } = provider();
  await agent.promise({ id: "p", creditor: "customer", terms: "refund" });
  const spec = { ...refund, discharges: "p", params: { euros: 40 } };

  expect(await agent.effect(spec, pay)).toEqual(PAID);
  expect(await (await connect()).effect(spec, pay)).toEqual(PAID);
  expect((await agent.manifest()).commitments).toEqual([]);
  await expect(agent.effect({ ...spec, params: { euros: 41 } }, pay)).rejects.toMatchObject({
    code: "effect-key-reused",
  });
  await expect(agent.effect({ ...refund, key: "new" }, pay)).rejects.toMatchObject({
    code: "possible-repeat",
    details: { effect: { receipt: PAID } },
  });
  await expect(agent.effect({ ...refund, key: "m", action: "mail.send" }, pay)).rejects.toMatchObject({ status: 403 });
  expect(payments).toHaveLength(1);
});

describe("a bad network", () => {
  test("with no server, it does not act", async () => {
    const agent = await (await activated()).connect({ fetch: losing("request", "effect.begin", Infinity), retries: 1 });
    const { pay, readback, payments } = provider();
    await expect(agent.effect(refund, pay, { readback })).rejects.toMatchObject({ code: "unreachable" });
    expect(payments).toEqual([]);
  });

  test("a lost permit is not taken for a permit", async () => {
    const agent = await (await activated()).connect({ fetch: losing("answer", "effect.begin") });
    const { pay, payments } = provider();
    await expect(agent.effect(refund, pay)).rejects.toMatchObject({ code: "effect-unconfirmed" });
    expect(payments).toEqual([]);
  });

  test("with a readback, a lost permit costs one attempt", async () => {
    const agent = await (await activated()).connect({ fetch: losing("answer", "effect.begin") });
    const { pay, readback, payments } = provider();
    await agent.effect({ ...refund, leaseSeconds: 0 }, pay, { readback });
    expect(payments).toEqual([PAID]);
    expect((await agent.effectState(refund.key)).effect).toMatchObject({ status: "confirmed", attempt: 2 });
  });

  test("a permit that arrives after its lease is given back", async () => {
    const { fetch } = apiClient();
    const slow = (url: string, init: RequestInit) => fetch(url, init).then((answer) => sleep(10).then(() => answer));
    const agent = await (await activated()).connect({ fetch: slow });
    const { pay, payments } = provider();
    await expect(agent.effect({ ...refund, leaseSeconds: 0.002 }, pay)).rejects.toMatchObject({ code: "lease-ended" });
    expect(payments).toEqual([]);
    expect((await agent.effectState(refund.key)).effect.status).toBe("absent");
  });

  test.each(["request", "answer"] as const)("a confirmation whose %s is lost is sent again", async (what) => {
    const { id, connect } = await activated();
    const agent = await connect({ fetch: losing(what, "effect.confirm") });
    expect(await agent.effect(refund, provider().pay)).toEqual(PAID);
    expect((await agent.effectState(refund.key)).effect).toMatchObject({ status: "confirmed", receipt: PAID });
    expect(await all(client().reviews({ lineage: id }))).toEqual([]);
  });

  test("a receipt that cannot be handed in is kept for the next call", async () => {
    const agent = await (await activated()).connect({ fetch: losing("request", "effect.confirm"), retries: 0 });
    const { pay, payments } = provider();
    const unrecorded = { code: "receipt-unrecorded", details: { receipt: PAID } };
    await expect(agent.effect(refund, pay)).rejects.toMatchObject(unrecorded);
    expect(await agent.effect(refund, pay)).toEqual(PAID);
    expect(payments).toHaveLength(1);
  });
});

describe("after a crash", () => {
  test("the restored agent reads back, gets the receipt, and leaves quarantine", async () => {
    const { agent } = await activated();
    const { pay, readback, payments } = provider();
    await agent.beginEffect(refund);
    pay(refund);
    const restored = await agent.reset();
    expect((await restored.manifest()).status).toBe("quarantined");

    expect(await restored.effect(refund, pay, { readback })).toEqual(PAID);
    expect(payments).toHaveLength(1);
    expect((await restored.manifest()).status).toBe("active");
  });

  test("an absent act is done again, but only on a readback from after the lease", async () => {
    const { agent, connect } = await activated();
    const { pay, readback, payments } = provider();
    const { effect } = await agent.beginEffect(brief);
    const readAt: number[] = [];
    await (
      await connect()
    ).effect(refund, pay, { readback: (earlier) => (readAt.push(Date.now()), readback(earlier)) });
    expect(readAt.at(-1)).toBeGreaterThanOrEqual(Date.parse(effect.leaseEndsAt ?? ""));
    expect(payments).toEqual([PAID]);
  });

  test("under a new key, a readback that looks for that key frees nothing", async () => {
    const { agent } = await activated();
    const { pay, readback, payments } = provider();
    await agent.beginEffect({ ...refund, leaseSeconds: 0 });
    pay(refund);
    const again = { ...refund, key: "made-up" };

    const mistaken = agent.effect(again, pay, { readback: () => readback(again) });
    await expect(mistaken).rejects.toMatchObject({ code: "effect-unconfirmed" });
    await expect(agent.effect(again, pay, { readback })).rejects.toMatchObject({ code: "possible-repeat" });
    expect(payments).toHaveLength(1);
  });

  test("a readback with no clear answer frees nothing", async () => {
    const { agent } = await activated();
    const { pay, payments } = provider();
    await agent.beginEffect({ ...refund, leaseSeconds: 0 });
    await expect(agent.effect(refund, pay, { readback: () => undefined as never })).rejects.toThrow("must return");
    await expect(agent.effect(refund, pay, { readback: fail(new Error("bank down")) })).rejects.toThrow("bank down");
    expect(payments).toEqual([]);
  });

  test("recover settles all that the branch left in doubt", async () => {
    const { agent } = await activated();
    const { pay, readback } = provider();
    await agent.beginEffect(refund);
    pay(refund);
    await agent.beginEffect({ ...brief, key: "other", target: "order/7" });
    const next = await agent.handoff({ document: { scope_state: "crashed" } });

    await next.recover(readback);
    const { status, effects } = await next.manifest();
    expect([status, ...effects.map((effect) => effect.status)]).toEqual(["active", "confirmed", "absent"]);
  });

  test("a replica never spends one sequence number twice", async () => {
    const { agent } = await activated();
    const { pay, readback, payments } = provider();
    await agent.copy({ mode: "replica", sequencer: "queue", child: { name: "second" } });
    await agent.beginEffect({ ...refund, leaseSeconds: 0, sequence: 1 });

    const spent = agent.effect({ ...refund, sequence: 1 }, pay, { readback });
    await expect(spent).rejects.toMatchObject({ code: "sequence-spent" });
    await agent.effect({ ...refund, sequence: () => 2 }, pay, { readback });
    expect([payments.length, (await agent.manifest()).status]).toEqual([1, "active"]);
  });
});

describe("an act that throws", () => {
  test("stays in doubt, even if the readback sees nothing yet", async () => {
    const { agent } = await activated();
    const timeout = new Error("timed out");
    await expect(agent.effect(refund, fail(timeout), { readback: provider().readback })).rejects.toBe(timeout);
    expect((await agent.effectState(refund.key)).effect.status).toBe("unconfirmed");
  });

  test("succeeds if the readback finds that it happened", async () => {
    const { agent } = await activated();
    const { pay, readback } = provider();
    const act = (attempt: Attempt) => (pay(attempt), Promise.reject(new Error("timed out")));
    expect(await agent.effect(refund, act, { readback })).toEqual(PAID);
    expect((await agent.effectState(refund.key)).effect.status).toBe("confirmed");
  });

  test("frees its key at once with NotPerformed", async () => {
    const { agent } = await activated();
    await expect(agent.effect(refund, fail(new NotPerformed("card declined")))).rejects.toThrow("card declined");
    expect(await agent.effect(refund, ({ attempt }) => attempt)).toBe(2);
  });
});

describe("at the same time", () => {
  test("calls in one process share one act", async () => {
    const { agent } = await activated();
    const { pay, payments } = provider();
    expect(await Promise.all([1, 2, 3].map(() => agent.effect(refund, pay)))).toEqual([PAID, PAID, PAID]);
    expect(payments).toHaveLength(1);
  });

  test("another process with the same credential waits for the call under way", async () => {
    const { agent, connect } = await activated();
    const { pay, readback, payments } = provider();
    const other = await connect();
    const looked = vi.fn(readback);
    let second;

    await agent.effect(refund, async (attempt) => {
      second = other.effect(refund, pay, { readback: looked });
      await vi.waitUntil(() => looked.mock.calls.length > 0, { timeout: 30_000 });
      await sleep(50);
      return pay(attempt);
    });
    expect(await second).toEqual(PAID);
    expect(payments).toHaveLength(1);
  });

  test("the wait for a lease can be called off", async () => {
    const { agent } = await activated();
    await agent.beginEffect(refund);
    const stop = new AbortController();
    const readback = () => (stop.abort(new Error("enough")), { outcome: "absent" as const });
    await expect(agent.effect(refund, provider().pay, { readback, signal: stop.signal })).rejects.toThrow("enough");
    expect((await agent.effectState(refund.key)).effect.status).toBe("unconfirmed");
  });

  test("an act is told when its lease ends, and its late receipt still counts", async () => {
    const { agent } = await activated();
    const act = ({ signal }: Attempt) => new Promise((resolve) => (signal.onabort = () => resolve(signal.reason.name)));
    expect(await agent.effect({ ...refund, leaseSeconds: 1.5 }, act)).toBe("TimeoutError");
    expect((await agent.effectState(refund.key)).effect.status).toBe("confirmed");
  });
});

test.each([
  ["nothing", undefined, null, null],
  ["a date", new Date(0), "1970-01-01T00:00:00.000Z", "1970-01-01T00:00:00.000Z"],
  ["no JSON", 1n, 1n, null],
  ["refused text", "a\0b", "a\0b", null],
])("an act that returns %s is confirmed all the same", async (_name, receipt, first, repeat) => {
  const { agent } = await activated();
  const act = vi.fn(() => receipt);
  expect([await agent.effect(refund, act), await agent.effect(refund, act)]).toEqual([first, repeat]);
  expect(act).toHaveBeenCalledOnce();
});
