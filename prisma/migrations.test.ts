import { expect, test } from "vitest";
import { DIALECTS, migrationsFor, schemaFor } from "../scripts/lib/generate.mjs";
import { missingSql } from "../scripts/lib/schema-diff.mjs";

test.each(DIALECTS)("the %s migrations make exactly the schema", async (dialect) => {
  expect(await missingSql(dialect, migrationsFor(dialect), schemaFor(dialect))).toBe("");
});

test.each(DIALECTS)("a column that the %s migrations lack is noticed", async (dialect) => {
  const schema = schemaFor(dialect).replace("model Event {", "model Event {\n  note String?");
  expect(await missingSql(dialect, migrationsFor(dialect), schema)).toContain("ADD COLUMN");
});
