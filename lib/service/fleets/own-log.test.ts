import { onTestFinished, test, expect } from "vitest";
import { NDJSON } from "@/lib/api/frame/ndjson";
import { closeDatabase, database } from "@/lib/store/database";
import { execute } from "@/lib/store/sql";
import { readTables } from "@/lib/store/testing/read-tables";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { createScratchStore } from "@/lib/store/testing/scratch-store";
import { rebuildStore } from "../audit/maintenance";
import { verifyStore } from "../audit/verify";
import { admin, gate, newFleet, pay, promise, refund, send, standalone } from "./testing/fleet";

useScratchDatabase({ perTest: true });

async function busyFleet() {
  const fleet = await newFleet({ identity: { text: "Call 555 0100.", author: "lead" } });
  const [first, second, joiner] = [await fleet.open("first"), await fleet.open("second"), await standalone()];
  await pay(first, "k");
  await fleet.publish("policy", { repeatable: ["mail.*"] });
  for (const id of [first, second, joiner]) await promise(id, "p");
  await admin.post(`/fleets/${fleet.id}/lineages`, { lineage: joiner });
  return { ...fleet, first, second };
}

async function moveToANewStore(log: string) {
  await closeDatabase();
  const store = await createScratchStore(process.env.SCRATCH_POSTGRES_URL);
  onTestFinished(store.remove);
  Object.assign(process.env, store.env);
  return (await admin.send("POST", "/log", log, { "content-type": NDJSON })).body;
}

test("a fleet verifies, and rebuilds from the logs alone", async () => {
  const { id } = await busyFleet();
  const [tables, fleet] = [await readTables(), await admin.get(`/fleets/${id}`)];
  expect(await verifyStore()).toMatchObject({
    ok: true,
    lineages: 3,
    fleets: 1,
    heads: expect.arrayContaining([expect.objectContaining({ lineageId: `fleet/${id}` })]),
  });
  for (const table of ["Fleet", "Filing", "FleetTally"]) await execute(await database(), `DELETE FROM "${table}"`);
  expect(await rebuildStore()).toEqual({ rebuilt: 4, refused: [] });
  expect([await readTables(), await admin.get(`/fleets/${id}`)]).toEqual([tables, fleet]);
});

test("a fleet moves with the log, and remembers its conversations, acts and clashes", async () => {
  const { id, first, open } = await busyFleet();
  const [fleet, reviews] = [await admin.get(`/fleets/${id}`), await admin.get("/reviews")];
  expect(await moveToANewStore(await admin.get("/log"))).toMatchObject({ fleets: [id] });
  expect([await admin.get(`/fleets/${id}`), await admin.get("/reviews")]).toEqual([fleet, reviews]);
  expect(await open("first")).toBe(first);
  expect(await gate(await open(), refund("k"))).toBe("possible-repeat");
});

test("a conversation's log replays without its fleet's, and may not act until that follows", async () => {
  const { id, second } = await busyFleet();
  const ownLog = await admin.get(`/fleets/${id}/export`);
  await moveToANewStore(await admin.get(`/lineages/${second}/export?format=ndjson`));
  expect(await admin.get(`/incarnations/${second}`)).toMatchObject({
    policyVersion: 2,
    commitments: [{ contested: true }],
  });
  expect((await send(second, refund("k"))).body.detail).toContain("Import the fleet's log");
  await admin.send("POST", "/log", ownLog, { "content-type": NDJSON });
  expect(await gate(second, refund("k"))).toBe("proceed");
});

test("an erased fleet's log has no words left, and the fleet goes on", async () => {
  const { id, first, open } = await busyFleet();
  expect(await admin.post(`/fleets/${id}/erasures`, { events: "all", reason: "asked to" })).toMatchObject({
    erased: 4,
  });
  expect(await admin.get(`/fleets/${id}/export`)).not.toMatch(/555 0100|Refunds|support/);
  expect(await admin.get(`/fleets/${id}/verification`)).toMatchObject({ ok: true, erased: 4 });
  expect(await open("first")).toBe(first);
  expect(await gate(await open(), refund("k", { target: "order/8" }))).toBe("proceed");
});
