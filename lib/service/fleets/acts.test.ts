import { test, expect, describe } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { alertOnEndedLeases } from "./leases";
import {
  newFleet,
  gate,
  refund,
  pay,
  send,
  agentOf,
  command,
  admin,
  standalone,
  promise,
  operate,
} from "./testing/fleet";

useScratchDatabase();

test("of conversations that race for one order, one gets a permit", async () => {
  const { open } = await newFleet();
  const conversations = await Promise.all(Array.from({ length: 8 }, () => open()));
  const answers = await Promise.all(conversations.map((id) => gate(id, refund("k"))));
  expect(answers.sort()).toEqual([...Array(7).fill("effect-unconfirmed"), "proceed"]);
});

test("an agent learns of another conversation's act only that it exists, and an operator all of it", async () => {
  const { open } = await newFleet();
  const [first, second] = [await open(), await open()];
  const { effect } = await pay(first, "their-key", { for: "customer:1", amount: { value: "19.99", unit: "EUR" } });

  const { body: toAgent } = await send(second, refund("k"), await agentOf(second));
  const { action, target, status, occurredAt } = effect;
  expect(toAgent.effect).toEqual({ action, target, status, occurredAt, elsewhere: true });
  const { body: toOperator } = await send(second, refund("k"));
  expect(toOperator).toMatchObject({ code: "possible-repeat", detail: toAgent.detail });
  expect(toOperator.effect).toEqual({ ...effect, lineageId: first, elsewhere: true });
  expect(toOperator.detail).not.toMatch(new RegExp(`${first}|their-key|4242|customer`));
});

test("repeatOf holds only for the fleet's latest act, and a repeatable one waits only while in doubt", async () => {
  const { open, publish } = await newFleet();
  const [first, second] = [await open(), await open()];
  await pay(first, "1");
  await pay(first, "2", { repeatOf: "1" });
  await publish("policy", { repeatable: ["payments.*"] });
  expect(await gate(second, refund("3"))).toBe("proceed");
  expect(await gate(first, refund("4"))).toBe("effect-unconfirmed");
  await command(second, { type: "effect.confirm", key: "3", receipt: 3 });
  await publish("policy", {});
  expect(await gate(first, refund("4", { repeatOf: "2" }))).toBe("possible-repeat");
  expect(await gate(second, refund("4", { repeatOf: "3" }))).toBe("proceed");
});

test("erasing an act does not let it happen again, and takes it out of what is found by its order", async () => {
  const { id, open } = await newFleet();
  const first = await open("thread");
  await pay(first, "1", { for: "customer:1", summary: "for a broken lamp" });
  expect((await admin.get(`/effects?fleet=${id}&for=customer:1`)).items).toMatchObject([
    { lineageId: first, summary: "for a broken lamp" },
  ]);
  await admin.post(`/lineages/${first}/erasures`, { events: "all", reason: "asked to" });
  expect(await gate(await open(), refund("2"))).toBe("possible-repeat");
  expect((await admin.get(`/effects?fleet=${id}&target=order/7`)).items).toEqual([]);
  expect(JSON.stringify(await admin.get(`/lineages/${first}/events`))).not.toMatch(/lamp|customer:1|thread/);
  expect(await open("thread")).toBe(first);
});

test("a key stands for its amount and creditor, and not for its summary or the amount's spelling", async () => {
  const root = await standalone();
  const euros = (value: unknown) => ({ amount: { value, unit: "EUR" }, for: "customer:1" });
  await pay(root, "k", { ...euros("40.50"), summary: "one" });
  expect(await gate(root, refund("k", { ...euros("040.5"), summary: "another" }))).toBe("done");
  for (const other of [euros("405"), euros("40.05"), { ...euros("40.5"), for: "customer:2" }, {}])
    expect(await gate(root, refund("k", other))).toBe("effect-key-reused");
  for (const value of ["-1", "1,50", "1e3", "", 5])
    expect((await send(root, refund("bad", euros(value)))).body.detail).toContain("'amount.value' must be a decimal");
  expect((await admin.get(`/effects?lineage=${root}&action=payments.refund&target=order/7`)).items).toHaveLength(1);
});

test("an act in doubt past its lease opens one alert, which closes once its outcome is known", async () => {
  const [member, alone] = [await (await newFleet()).open(), await standalone()];
  for (const id of [member, alone]) await command(id, refund("k", { leaseSeconds: 30 }));
  const reviews = async (id: string) => (await admin.get(`/reviews?lineage=${id}`)).items;
  await alertOnEndedLeases();
  expect(await reviews(member)).toEqual([]);

  const later = new Date(Date.now() + 31_000).toISOString();
  await Promise.all([alertOnEndedLeases(later), alertOnEndedLeases(later)]);
  expect(await reviews(member)).toMatchObject([{ status: "open", alert: { code: "effect-in-doubt", refs: ["k"] } }]);
  expect(await reviews(alone)).toEqual([]);
  await command(member, { type: "effect.confirm", key: "k", receipt: 1 });
  expect(await reviews(member)).toMatchObject([{ status: "obsolete" }]);
});

test("a delegate's act keeps its delegator's promise in a fleet, and not outside one", async () => {
  const answers = [];
  for (const root of [await (await newFleet()).open(), await standalone()]) {
    await promise(root, "p");
    const [delegate] = await operate("delegate", root);
    answers.push(await gate(delegate, refund("k", { discharges: "p" })));
  }
  expect(answers).toEqual(["proceed", "not-debtor"]);
});

describe("an admin's correction", () => {
  const correct = (key: string) => ({ type: "effect.correct", key, reason: "the receipt was an error" });

  test("frees the act across the fleet, and the promise is owed again by the debtor's heirs", async () => {
    const { open } = await newFleet();
    const root = await open();
    await promise(root, "p");
    await pay(root, "k", { discharges: "p" });
    const children = await operate("fork", root);
    const { seq } = await admin.get(`/lineages/${root}`);

    expect((await send(root, correct("k"), await admin.asRole("reviewer"))).status).toBe(403);
    expect((await command(root, correct("k"))).effect).toMatchObject({ status: "absent", receipt: null });
    expect((await admin.get(`/incarnations/${children[0]}`)).commitments).toMatchObject([
      { id: "p", debtors: children },
    ]);
    expect(await admin.get(`/incarnations/${children[0]}?asOf=${seq}`)).toMatchObject({
      commitments: [],
      effects: [{ status: "confirmed" }],
    });
    expect((await send(root, correct("k"))).body.detail).toContain("nothing to correct");
    expect(await gate(await open(), refund("k"))).toBe("proceed");
  });

  test("leaves the act before it, and a promise that was kept by other means", async () => {
    const root = await standalone();
    await promise(root, "p");
    await pay(root, "1");
    await command(root, refund("2", { repeatOf: "1", discharges: "p" }));
    await command(root, { type: "commitment.discharge", id: "p", evidence: "paid by hand" });
    await command(root, { type: "effect.confirm", key: "2", receipt: null });
    await command(root, correct("2"));
    expect((await admin.get(`/incarnations/${root}`)).commitments).toEqual([]);
    expect((await send(root, refund("3"))).body).toMatchObject({ code: "possible-repeat", effect: { key: "1" } });
  });
});
