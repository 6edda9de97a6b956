import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkoutStory } from "../lib/importers/claude-code/testing/script";
import { shopProject } from "../lib/importers/claude-code/testing/shop-project";
import { expect, expectAccessible, signIn, test } from "./support";

async function importOnPage(page, server, folder, transcripts) {
  const paths = transcripts.map(({ id, records }) => {
    writeFileSync(join(folder, `${id}.jsonl`), records.map((record) => JSON.stringify(record)).join("\n"));
    return join(folder, `${id}.jsonl`);
  });
  await signIn(page, server);
  await page.goto(`${server.url}/import`);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await chooser).setFiles(paths);
  await expect(page.getByText(/^Added /)).toBeVisible();
}

test("a project shows its sessions, and one step leads from their work to the sessions behind it", async ({
  page,
  startServer,
  scratchDir,
}) => {
  const server = await startServer();
  await importOnPage(page, server, scratchDir, Object.values(shopProject().sessions));
  await page.goto(server.url);
  await page.getByRole("list", { name: "Projects" }).getByRole("link", { name: "shop" }).click();

  const sessions = page.getByRole("list", { name: "Sessions", exact: true }).getByRole("listitem");
  await expect(sessions).toHaveCount(6);
  await expect(sessions.filter({ hasText: "Live" })).toHaveText(
    /Stop negative totals.*A 20 € voucher.*1 pull request.*1 commit.*3 files/,
  );
  await expectAccessible(page);

  const behind = page.getByRole("list", { name: "Sessions behind it" }).getByRole("listitem");
  await page.getByRole("list", { name: "Shared work" }).getByRole("link", { name: "src/cart/total.ts" }).click();
  await expect(behind).toHaveText([/Stop negative totals/, /Add vouchers.*One voucher per order/, /rounding/]);
  await expectAccessible(page);

  await page.goBack();
  await sessions.filter({ hasText: "Add vouchers" }).getByRole("button").click();
  await page.getByRole("dialog").getByRole("link", { name: "91d44be" }).click();
  await expect(behind).toHaveText([/Add vouchers/]);

  await page.getByLabel("A file, commit or pull request").fill("#41");
  await page.keyboard.press("Enter");
  await behind.getByRole("link", { name: "Fix the checkout's rounding" }).click();
  await expect(page.getByRole("link", { name: "Project: shop" })).toBeVisible();
  await expect(page.getByText("Quiet", { exact: true })).toBeVisible();
});

test("the reviews of quiet sessions are one group in the inbox", async ({ page, startServer, scratchDir }) => {
  const server = await startServer();
  await importOnPage(page, server, scratchDir, [checkoutStory().main]);
  const open = await server.api.list("/reviews?status=open");
  await page.goto(`${server.url}/reviews`);
  const rows = page.getByRole("list", { name: "Reviews" }).locator("a[data-review]");
  const group = page.getByRole("link", { name: `${open.length} reviews from quiet sessions` });
  await expect(group).toBeVisible();
  await expect(rows).toHaveCount(0);
  await group.click();
  await expect(rows).toHaveCount(open.length);
});
