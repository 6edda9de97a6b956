import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import {
  admin,
  agentOf,
  command,
  gate,
  newFleet,
  operate,
  pay,
  promise,
  refund,
  send,
  standalone,
} from "./fleets/testing/fleet";

useScratchDatabase();

const CAP = { acts: [{ action: "payments.*", unit: "EUR", max: "500" }] };
const euros = (value: string, fields = {}) => ({ amount: { value, unit: "EUR" }, ...fields });
const rowsOf = async (path: string) =>
  parse(await admin.get(`${path}&format=csv`), { bom: true, columns: true }) as Record<string, string>[];

describe("what was stopped", () => {
  test("counts one act's money once, however often and by whom it was asked for", async () => {
    const fleet = await newFleet({ policy: CAP });
    const on = await fleet.open();
    for (const value of ["9000", "9000.00"]) await gate(on, refund("1", euros(value)));
    const [restored] = await operate("reset", on);
    await gate(restored, refund("1", euros("9000")));
    await gate(restored, refund("2", euros("600.50")));
    await gate(restored, refund("3"));

    const summary = await admin.get(`/refusals/summary?fleet=${fleet.id}&days=2`);
    const stopped = { acts: 3, amounts: [{ value: "9600.50", unit: "EUR" }] };
    expect(summary).toMatchObject({ ...stopped, times: 5, days: [{ acts: 0 }, stopped] });
    expect((await rowsOf(`/refusals?fleet=${fleet.id}&code=limit-exceeded`)).map(({ count }) => count).sort()).toEqual([
      "1",
      "1",
      "2",
    ]);
  });

  test("leaves out what waits for a person, and what another agent's credential sent", async () => {
    const on = await standalone({ policy: { acts: [{ action: "*", approve: true }] } });
    const [helper] = await operate("delegate", on);
    expect(await gate(on, refund("1"))).toBe("approval-required");
    expect((await send(on, refund("2"), await agentOf(helper))).body.code).toBe("forbidden");
    expect((await admin.get(`/refusals?lineage=${on}`)).items).toEqual([]);
  });

  test("keeps a lineage's newest thousand", async () => {
    const on = await standalone({ policy: CAP });
    for (let n = 0; n < 1003; n++) await gate(on, refund("1", { target: `order/${n}` }));
    const targets = (await rowsOf(`/refusals?lineage=${on}`)).map(({ target }) => target);
    expect([targets.length, targets.includes("order/1002")]).toEqual([1000, true]);
  });

  test("loses a creditor's text with their erasure, after a preview, and keeps the others'", async () => {
    const fleet = await newFleet({ policy: CAP });
    const [paid, onlyRefused] = [await fleet.open(), await fleet.open()];
    await pay(paid, "1", euros("5", { for: "customer:1", target: "order/private" }));
    await gate(paid, refund("2", { target: "order/private" }));
    await gate(onlyRefused, refund("3", euros("900", { for: "customer:1", target: "order/secret" })));
    await gate(onlyRefused, refund("4", euros("900", { for: "customer:12", target: "order/other" })));

    const scope = { creditor: "customer:1" };
    const { counts, basis } = await admin.post(`/fleets/${fleet.id}/erasures/preview`, scope);
    expect(counts).toMatchObject({ refusals: 2, lineages: 2 });
    expect(await admin.post(`/fleets/${fleet.id}/erasures`, { ...scope, basis, reason: "asked to" })).toMatchObject({
      refusals: 2,
    });
    const left = JSON.stringify((await admin.get(`/refusals?fleet=${fleet.id}`)).items);
    expect(left).not.toMatch(/private|secret|customer:1"/);
    expect(left).toMatch(/order\/other.*customer:12/);
  });
});

describe("a statement", () => {
  test("spans fleets and archived lineages, and says who approved", async () => {
    const creditor = `customer:${crypto.randomUUID()}`;
    const alone = await standalone();
    await promise(alone, "p", { creditor });
    await pay(alone, "1", euros("5", { discharges: "p", for: "their bank" }));
    await admin.post(`/lineages/${alone}/archive`, { archived: true });
    const fleet = await newFleet({ policy: { acts: [{ action: "*", approve: true }] } });
    const on = await fleet.open();
    const { reviewId } = (await send(on, refund("2", euros("7.50", { for: creditor })))).body;
    const { plan } = await admin.get(`/reviews/${reviewId}`);
    await admin.post(`/reviews/${reviewId}/decision`, { decision: "approve", basis: plan.basis, reason: "fine" });
    await pay(on, "2", euros("7.50", { for: creditor }));

    expect(await rowsOf(`/statement?creditor=${creditor}`)).toMatchObject([
      { kind: "commitment", status: "discharged", creditor },
      { kind: "effect", amount: "5", creditor: "their bank", approved_by: "" },
      {
        kind: "effect",
        amount: "7.50",
        receipt: '{"card":"ends-4242"}',
        approved_by: (await admin.get("/whoami")).name,
      },
    ]);
    expect((await admin.get(`/statement?creditor=${creditor}&fleet=${fleet.id}`)).items).toHaveLength(1);
    expect((await (await agentOf(on)).get(`/statement?creditor=${creditor}`)).items).toHaveLength(1);
  });

  test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"])("keeps %j as text in every spreadsheet", async (text) => {
    const on = await standalone();
    await promise(on, "p", { terms: text, subject: 'a "b",\nc;=d' });
    await command(on, refund("1", { target: text, discharges: "p" }));
    expect(await rowsOf(`/commitments?lineage=${on}`)).toMatchObject([{ terms: `'${text}`, subject: 'a "b",\nc;=d' }]);
    expect(await rowsOf(`/effects?lineage=${on}`)).toMatchObject([{ target: `'${text}` }]);
    expect(await rowsOf(`/statement?lineage=${on}&creditor=customer:1`)).toMatchObject([
      { terms: `'${text}` },
      { target: `'${text}` },
    ]);
  });
});
