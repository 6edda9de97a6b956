import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support";
import { runStemma } from "./support/command";

test("the printed link signs a browser in", async ({ startServer, page }) => {
  const server = await startServer({ env: { STEMMA_ADMIN_TOKEN: "" } });
  await page.goto(/Sign in: (\S+)/.exec(server.output())[1]);
  const answer = await page.request.get(`${server.url}/api/v1/whoami`);
  expect(await answer.json()).toMatchObject({ role: "admin" });
});

test("health is open to all, and names the database", async ({ api }) => {
  expect(await api.as(null).get("/health")).toMatchObject({ status: "ok", database: "sqlite" });
});

test("a start that cannot work says why in one line", async ({ server, scratchDir }) => {
  writeFileSync(join(scratchDir, "stemma.db"), "These are notes, and long enough to be taken for a header.".repeat(9));
  const cases = [
    [{ PORT: "eighty" }, /PORT: must be a whole number/],
    [{ PORT: new URL(server.url).port }, /Port \d+ is in use/],
    [{ DATABASE_URL: "mysql://db" }, /DATABASE_URL: must start with postgres/],
    [{ STEMMA_ADMIN_TOKEN: "short" }, /STEMMA_ADMIN_TOKEN must be at least/],
    [{}, /Cannot open the store .*stemma\.db.*not a database/],
  ];
  for (const [env, message] of cases) {
    const { code, stderr } = await runStemma(["serve"], { env: { PORT: "0", STEMMA_DATA_DIR: scratchDir, ...env } });
    expect({ code, lines: stderr.trim().split("\n") }).toEqual({ code: 1, lines: [expect.stringMatching(message)] });
  }
});
