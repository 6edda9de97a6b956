import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NDJSON } from "@/lib/api/frame/ndjson";
import { dataDir } from "@/lib/environment";
import { occursIn, patternFor } from "@/lib/contract/erasure/matching";
import { readTables } from "@/lib/store/testing/read-tables";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { admin, command, gate, newFleet, pay, promise, refund, standalone } from "../fleets/testing/fleet";
import { verifyStore } from "./verify";

useScratchDatabase({ perTest: true });

const reason = "They asked.";
const termsOf = async (id: string) => (await admin.get(`/lineages/${id}/commitments`)).items.map(({ terms }) => terms);

async function isKeptAnywhere(text: string) {
  const files = readdirSync(dataDir()).map((name) => readFileSync(join(dataDir(), name), "latin1"));
  return [JSON.stringify(await readTables()), (await admin.send("GET", "/log")).text, ...files].some((kept) =>
    kept.includes(text),
  );
}

test.each([
  ["customer/1", "Ask Customer/1.", true],
  ["customer/1", "Ask customer/12.", false],
  ["020 7946 0958", "Ring (020) 7946-0958 today", true],
  ["020 7946 0958", "Order 9902079460958", false],
  ["a.b (c)", "Sent to A.B  (c)", true],
  ["a.b (c)", "Sent to axb c", false],
  ["Jos\u00e9 Garc\u00eda", "For Jose\u0301 Garci\u0301a.", true],
  ["Dana Fox", String.raw`"Hi\nDana Fox"`, true],
  ["dana@fox.test", "to%20dana@fox.test", true],
  ["山田太郎", "顧客山田太郎様", true],
])("'%s' in '%s' is %s", (text, written, found) => expect(occursIn(written, patternFor([text]))).toBe(found));

test("a text goes from between other words, which a later erasure can still take", async () => {
  const id = await standalone();
  await promise(id, "both", { terms: "Ring 020 7946 0958 and 020 7946 0111" });
  const erase = (text: string) => admin.post(`/lineages/${id}/erasures`, { texts: [text], reason });

  await erase("02079460958");
  expect(await termsOf(id)).toEqual([expect.stringMatching(/^Ring \[erased #\d+\] and 020 7946 0111$/)]);
  const earlierExport = (await admin.send("GET", "/log")).text;
  await erase("020 7946 0111");
  expect(await termsOf(id)).toEqual([expect.stringMatching(/^Ring \[erased #\d+\] and \[erased #\d+\]$/)]);
  await admin.send("POST", "/log", earlierExport, { "content-type": NDJSON });
  expect(await isKeptAnywhere("7946 0")).toBe(false);

  await admin.post(`/lineages/${id}/erasures`, { events: "all", reason });
  expect(await isKeptAnywhere("Ring [")).toBe(false);
  expect((await verifyStore()).faults).toEqual([]);
});

test("a preview is all that goes: it names shared text, changes nothing, and goes stale", async () => {
  const id = await standalone();
  const { commitment } = await promise(id, "a", {
    creditor: "customer/1",
    subject: "order/100",
    terms: "Refund 40 EUR",
  });
  await promise(id, "b", { creditor: "customer/2", subject: "order/200", terms: "Refund 40 EUR" });
  await promise(id, "c", { creditor: "customer/1", subject: "order/300", terms: "Write about order/100" });
  const scope = { events: [commitment.cause.seq], texts: ["order/100"] };
  const { fields, repeats, basis } = await admin.post(`/lineages/${id}/erasures/preview`, scope);
  expect(fields.map(({ before }) => before)).toEqual(
    expect.arrayContaining(["Refund 40 EUR", "Write about order/100"]),
  );
  expect(repeats).toContainEqual({ text: "Refund 40 EUR", events: 1, others: ["customer/2"] });
  expect(repeats).toContainEqual({ text: "order/100", events: 1, others: [] });

  const erase = (fields: object) => admin.send("POST", `/lineages/${id}/erasures`, { ...scope, reason, ...fields });
  expect((await erase({ reason: "About order/100" })).body.detail).toContain("repeats what is to be erased");
  await promise(id, "d", { creditor: "customer/3", subject: null, terms: "Unlike order/100" });
  expect((await erase({ basis })).body.code).toBe("stale-basis");
  expect(await termsOf(id)).toEqual(["Refund 40 EUR", "Refund 40 EUR", "Write about order/100", "Unlike order/100"]);
});

test("a creditor goes from all of a fleet's conversations, and nobody else does", async () => {
  const fleet = await newFleet();
  const [first, second] = [await fleet.open("chat with customer/1"), await fleet.open()];
  await promise(first, "a", { creditor: "customer/1", subject: "order/100", terms: "Refund to card ending 9911" });
  await pay(first, "paid", { target: "order/100", discharges: "a" });
  await pay(second, "gift", { target: "voucher/55", for: "customer/1" });
  await promise(second, "b", { creditor: "customer/1 b", subject: "order/200", terms: "Refund customer/1 b" });
  await command(second, {
    type: "preference.assert",
    proposition: "tone",
    value: "calm",
    reason: "Customer/1 was upset.",
  });

  await pay(first, "undone", { action: "payments.recall", compensates: "paid", summary: "Back from 12 Mill Lane" });
  await fleet.open("a question of Customer/1");

  const path = `/fleets/${fleet.id}/erasures`;
  const { counts, basis } = await admin.post(`${path}/preview`, { creditor: "customer/1" });
  expect(counts.lineages).toBe(3);
  expect(await admin.post(path, { creditor: "customer/1", basis, reason })).toEqual({
    erased: counts.events,
    refusals: 0,
    alsoIn: [],
  });

  for (const text of [
    "Mill Lane",
    "of Customer/1",
    "card ending 9911",
    "order/100",
    "voucher/55",
    "ends-4242",
    "chat with customer",
    "Customer/1 was",
  ])
    expect(await isKeptAnywhere(text), text).toBe(false);
  expect(await admin.get(`/incarnations/${second}`)).toMatchObject({
    commitments: [{ creditor: "customer/1 b", terms: "Refund customer/1 b" }],
    preferences: [{ value: "calm", assertions: [{ reason: expect.stringMatching(/^\[erased #\d+\] was upset\.$/) }] }],
  });
  expect(await gate(second, refund("again", { target: "order/100" }))).toBe("possible-repeat");
  expect(await admin.post(path, { creditor: "customer/1", basis, reason })).toEqual({
    erased: 0,
    refusals: 0,
    alsoIn: [],
  });
  expect((await verifyStore()).faults).toEqual([]);
});
