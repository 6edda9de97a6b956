import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, expectAccessible, test } from "./support";
import { runStemma } from "./support/command";

const LOSSY = { operation: "reset", parents: [{ effectReceipts: [{ id: "r1" }] }], children: [{}] };

test("the analyser reports on an example, on pasted text and on a dropped file", async ({ page }) => {
  await page.goto("/analyse");
  const report = page.getByRole("region", { name: "Report" });
  const diagram = report.getByRole("group", { name: "Diagram" });
  await page.getByRole("button", { name: "Merge with conflicts" }).click();
  await expect(report.getByRole("listitem")).toHaveText([
    /preference-conflict/,
    /commitment-conflict/,
    /commitment-lost/,
  ]);
  await expect(diagram).toContainText("Front desk");
  await expectAccessible(page);

  const name = '"];<i>x</i>-->';
  await page.getByLabel("Document").fill(JSON.stringify({ operation: "activate", children: [{ name }] }));
  await expect(report).toContainText("Continuation permitted");
  await expect(diagram).toContainText(name);

  await page.getByLabel("Document").fill('{ "parents": 1 }');
  await expect(report).toContainText("'parents' must be a list");

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "transition.json"));
      return transfer;
    },
    `\ufeff${JSON.stringify(LOSSY)}\r\n`,
  );
  await page.getByLabel("Document").dispatchEvent("drop", { dataTransfer });
  await expect(report.getByRole("listitem")).toHaveText([/receipt-lost.*'r1'/]);
});

test("stemma analyse needs no server, and its exit code tells a block from a bad file", async ({ scratchDir, api }) => {
  const analyse = (content) => {
    writeFileSync(join(scratchDir, "t.json"), content);
    return runStemma(["analyse", "t.json", "--json"], { cwd: scratchDir, env: { HOME: scratchDir } });
  };
  const text = JSON.stringify(LOSSY, null, 2);
  const expected = await api.post("/analyse", LOSSY);
  for (const content of [text, Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"), gzipSync(text)]) {
    const { code, stdout } = await analyse(content);
    expect([code, JSON.parse(stdout)]).toEqual([1, expected]);
  }
  expect(await analyse(text.slice(0, 30))).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("t.json, line 3"),
  });
  expect(await analyse(" ".repeat(2 ** 21))).toMatchObject({ code: 2, stderr: expect.stringContaining("larger than") });
  for (const mistyped of [["analyse", "t.json", "--jsno"], ["analyse"], ["drill", "--polcy", "x"]])
    expect((await runStemma(mistyped, {})).code).toBe(2);

  const input = JSON.stringify({ ...LOSSY, children: LOSSY.parents });
  expect(await runStemma(["analyse", "-"], { input })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^CONTINUATION PERMITTED/),
  });
});

test("the drills page runs them all, draws each, and shows which fail under an unsafe policy", async ({ page }) => {
  await page.goto("/drills");
  await page.getByRole("button", { name: "Run the drills" }).click();
  await expect(page.getByText("Every drill passed")).toBeVisible();
  await expect(page.getByRole("group", { name: "Diagram" })).toHaveCount(6);
  const lostReceipt = page.getByRole("region", { name: "Lost receipt" });
  await expect(lostReceipt.getByRole("group", { name: "Diagram" })).toContainText("possible-repeat");
  await expectAccessible(page);

  await lostReceipt.getByRole("link", { name: "See its graph" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Lost receipt drill");
  await page.goBack();
  await expect(page.getByText("Every drill passed")).toBeVisible();

  await page.getByLabel("Under which policy").selectOption("Unsafe: payments may be repeated");
  await expect(page.getByText("That was under another policy")).toBeVisible();
  await page.getByRole("button", { name: "Run the drills" }).click();
  await expect(lostReceipt.getByRole("list", { name: "Checks" })).toContainText("The gate was bypassed");
  await expect(lostReceipt).toContainText("The counter made 2 payments.");
});

test("stemma drill passes them all, and exits with 1 under an unsafe policy", async ({ server }) => {
  const { code, stdout } = await server.stemma(["drill", "--json"]);
  expect([code, ...JSON.parse(stdout).map(({ passed }) => passed)]).toEqual([0, true, true, true, true, true, true]);

  const drill = (input) => server.stemma(["drill", "--policy", "-"], { input });
  expect(await drill('{ "repeatable": ["*"] }')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("the gate was bypassed"),
  });
  expect(await drill('{ "repeatable": "*" }')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'repeatable' must be a list"),
  });
});
