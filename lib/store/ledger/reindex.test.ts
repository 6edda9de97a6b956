import { expect, test } from "vitest";
import { admin, promise, standalone } from "@/lib/service/fleets/testing/fleet";
import { database } from "../database";
import { execute } from "../sql";
import { useScratchDatabase } from "../testing/scratch-database";
import { reindexOlderLineages } from "./reindex";

useScratchDatabase();

test("a lineage that an earlier release indexed becomes searchable by terms, with or without accents", async () => {
  const id = await standalone();
  await promise(id, "c", { creditor: "Café Zürich", terms: "Send the crème brûlée" });
  const found = (...queries: string[]) =>
    Promise.all(queries.map(async (q) => (await admin.get(`/search?q=${encodeURIComponent(q)}`)).items.length));
  expect(await found("zurich", "CAFÉ", "creme", "brûlée", "brule\u0301e")).toEqual([1, 1, 1, 1, 1]);

  const db = await database();
  await execute(db, `DELETE FROM "SearchTerm"`);
  await execute(db, `INSERT INTO "SearchTerm" VALUES (?, 'commitment', 'c', 'café zürich')`, [id]);
  await execute(db, `UPDATE "Lineage" SET "termsVersion" = NULL`);
  await reindexOlderLineages();
  expect(await found("café", "creme")).toEqual([1, 1]);
});
