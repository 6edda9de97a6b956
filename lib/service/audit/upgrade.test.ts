import { expect, test } from "vitest";
import { database } from "@/lib/store/database";
import { execute, query } from "@/lib/store/sql";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { admin, command, gate, pay, promise, refund, standalone } from "../fleets/testing/fleet";
import { upgradeReadTables } from "./upgrade";

useScratchDatabase({ perTest: true });

async function upgradeFrom(...statements: string[]) {
  for (const sql of [...statements, `UPDATE "Lineage" SET "tablesVersion" = NULL`])
    await execute(await database(), sql);
  await upgradeReadTables();
}

test("a lineage that an earlier release indexed becomes searchable by terms, with or without accents", async () => {
  await promise(await standalone(), "c", { creditor: "Café Zürich", terms: "Send the crème brûlée" });
  const found = (...queries: string[]) =>
    Promise.all(queries.map(async (q) => (await admin.get(`/search?q=${encodeURIComponent(q)}`)).items.length));
  expect(await found("zurich", "CAFÉ", "creme", "brûlée", "brule\u0301e")).toEqual([1, 1, 1, 1, 1]);

  await upgradeFrom(`DELETE FROM "SearchTerm"`);
  expect(await found("café", "creme")).toEqual([1, 1]);
});

test("an earlier release kept only an act's latest payment, and correcting that one does not free the act", async () => {
  const id = await standalone();
  await pay(id, "first");
  await pay(id, "second", { repeatOf: "first" });
  const [{ key, seq }] = await query(await database(), `SELECT * FROM "Act"`);
  await upgradeFrom(
    `UPDATE "Act" SET "state" = '${JSON.stringify({ key, seq, unconfirmed: [], latestConfirmed: "second" })}'`,
  );

  await command(id, { type: "effect.correct", key: "second", reason: "The bank sent it back." });
  expect(await gate(id, refund("third"))).toBe("possible-repeat");
});
