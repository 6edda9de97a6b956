import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { API_PAGE, currentApiPage } from "./page";

test("docs/api.md matches the code; if not, run `npm run api-docs`", async () => {
  expect(readFileSync(API_PAGE, "utf8")).toBe(await currentApiPage());
});
