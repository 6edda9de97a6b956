import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject } from "../lib/project.mjs";

test("at most 15 lines of the refunds desk mention Stemma", () => {
  const folder = inProject("docs/examples/refunds-desk");
  const sources = readdirSync(folder).filter((name) => name.endsWith(".mjs"));
  const lines = sources.flatMap((name) => readFileSync(`${folder}/${name}`, "utf8").split("\n"));
  const mentions = lines.filter((line) => /stemma/i.test(line));
  expect(mentions).toContain('import { connect } from "stemma/langgraph";');
  expect(mentions.length).toBeLessThanOrEqual(15);
});
