import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { describeFault } from "@/lib/contract/events/verify";
import { database } from "@/lib/store/database";
import { execute } from "@/lib/store/sql";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { rebuildStore } from "./maintenance";
import { verifyStore } from "./verify";

useScratchDatabase();
const api = apiClient();

const DAMAGE = {
  "the effect 'k' is missing": `DELETE FROM "Effect" WHERE "lineageId" = ?`,
  "the commitment 'c' differs from the log": `UPDATE "Commitment" SET "state" = REPLACE("state", '40', '400') WHERE "lineageId" = ?`,
  "the policy '1' differs from the log": `UPDATE "Policy" SET "state" = 'garbled' WHERE "lineageId" = ?`,
  "the place of 'c' in the list owed/": `DELETE FROM "Membership" WHERE "key" = 'c' AND "lineageId" = ?`,
  "the mark 'stray' is not in the log": `INSERT INTO "Mark" VALUES (?, 'stray', 1, '{}')`,
};

test.each(Object.entries(DAMAGE))("verifying finds that %s, and rebuilding cures it", async (flaw, damage) => {
  const id = crypto.randomUUID();
  await api.post("/operations", { type: "activate", child: { id, name: "desk" }, sponsor: "support", scopes: ["*"] });
  const commands = `/incarnations/${id}/commands`;
  await api.post(commands, { type: "commitment.create", id: "c", creditor: "customer", terms: "Refund 40 EUR" });
  await api.post(commands, { type: "effect.begin", key: "k", action: "refund", target: "order" });
  expect((await verifyStore()).faults).toEqual([]);

  await execute(await database(), damage, [id]);
  const { ok, faults } = await verifyStore();
  expect(ok).toBe(false);
  expect(faults.map(describeFault)).toEqual([
    expect.stringContaining(`In the read tables of lineage '${id}', ${flaw}`),
  ]);

  await rebuildStore(id);
  expect((await verifyStore()).ok).toBe(true);
});
