import { expect, expectAccessible, signIn, test } from "./support";
import { command, emptyDesk, promise } from "./support/desks";

const list = (page, name) => page.getByRole("list", { name, exact: true });

test("the overview leads a new user through the demo, and what is dealt with leaves it", async ({
  page,
  startServer,
}) => {
  const server = await startServer({ env: { STEMMA_DEMO: "1" } });
  await signIn(page, server);
  await page.goto(server.url);
  await expect(list(page, "Open reviews").getByRole("listitem").first()).toContainText("Merge");
  await expect(list(page, "Overdue promises")).toContainText("Refund");
  await expect(list(page, "Quarantined")).toContainText("waits for 1 check");
  await expect(list(page, "Lineages").locator("circle").first()).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Record a check" }).click();
  await page.getByLabel("It happened").check();
  await page.getByLabel("Evidence").fill("The bank's statement has it.");
  await page.getByRole("button", { name: "Record", exact: true }).click();
  await expect(list(page, "Open reviews")).toBeVisible();
  await expect(list(page, "Unconfirmed acts")).toBeHidden();
  await expect(list(page, "Quarantined")).toBeHidden();

  await page.getByRole("link", { name: "Resolve a flagged merge" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Merge");
});

test("an empty store says what to do, and a full one can be paged and filtered", async ({ page, startServer }) => {
  const server = await startServer();
  await signIn(page, server);
  await page.goto(server.url);
  await expect(page.getByText("No lineages yet")).toBeVisible();
  await expect(page.getByRole("link", { name: "Import history" })).toHaveAttribute("href", "/import");
  await expect(page.getByRole("link", { name: "Connect an agent" })).toHaveAttribute("href", "/connect");
  await expectAccessible(page);

  for (let n = 0; n < 12; n++) {
    await emptyDesk(server.api, {
      child: { name: `<b>Desk ${n}</b>`, labels: { team: n < 2 ? "legal & risk" : "refunds" } },
    });
  }
  await page.reload();
  const rows = list(page, "Lineages").getByRole("listitem");
  await expect(page.getByText("Nothing needs a person")).toBeVisible();
  await expect(rows).toHaveCount(10);
  await expect(rows.first()).toContainText("<b>Desk 11</b>");
  await page.getByRole("button", { name: "Show more lineages" }).click();
  await expect(rows).toHaveCount(12);

  await page.getByLabel("Label", { exact: true }).selectOption("team:legal & risk");
  await expect(page).toHaveURL(/label=/);
  await page.reload();
  await expect(rows).toHaveCount(2);
  await page.goto(`${server.url}/?source=codex`);
  await page.getByRole("button", { name: "Show all lineages" }).click();
  await expect(rows).toHaveCount(10);
});

test("the overview says when it cannot load, and recovers", async ({ page }) => {
  await page.route("**/api/v1/overview?*", (route) => route.abort());
  await page.goto("/");
  await expect(page.getByText("Stemma cannot be reached")).toBeVisible();
  await expect(page.getByRole("button", { name: "Try again" })).toBeVisible();
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(list(page, "Lineages")).toBeVisible();
});

test("the commitments page shows what is owed to a creditor, what is overdue and how each ended", async ({
  page,
  api,
}) => {
  const [one, other] = [await emptyDesk(api), await emptyDesk(api)];
  const creditor = `Customer ${one}`;
  await promise(api, one, "late", "Refund 40 EUR", { creditor, dueAt: "2020-01-01T00:00:00Z" });
  await promise(api, other, "call", "Call back", { creditor });
  await promise(api, other, "parcel", "Send a parcel", { creditor });
  await command(api, other, { type: "commitment.violate", id: "parcel", reason: "Out of stock." });

  await page.goto("/commitments");
  await page.getByRole("searchbox", { name: "Creditor" }).fill(creditor.toLowerCase());
  const rows = list(page, `Owed to ${creditor}`).getByRole("listitem");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([creditor]);
  await expect(rows).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Overdue" }).click();
  await expect(rows).toHaveText([/Refund 40 EUR.*Owed by night shift.*Overdue/]);
  await page.getByRole("button", { name: "Actions for Refund 40 EUR" }).click();
  await page.getByRole("menuitem", { name: "Release" }).click();
  await page.getByLabel("Evidence").fill("They took a voucher.");
  await page.getByRole("button", { name: "Release", exact: true }).click();
  await expect(page.getByText("No creditor matches")).toBeVisible();

  await page.getByRole("tab", { name: "All" }).click();
  await expect(rows.filter({ hasText: "Released" })).toContainText("They took a voucher.");
  await expect(rows.filter({ hasText: "Broken" })).toContainText("Out of stock.");
});
