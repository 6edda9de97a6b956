import { randomUUID } from "node:crypto";
import { expect, expectAccessible, test } from "./support";
import { command, emptyDesk, promise } from "./support/desks";

const dialog = (page) => page.getByRole("dialog");
const struck = (page) => dialog(page).getByRole("deletion");

test("erasing one customer's details takes only those, after a preview, and no screen remembers them", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api);
  await promise(api, id, "one", "Refund 40 EUR", { subject: "12 Mill Lane, 020 7946 0958" });
  await promise(api, id, "two", "Refund 40 EUR");
  await promise(api, id, "call", "Ring 02079460958 about the parcel", { creditor: "customer/one" });
  await command(api, id, {
    type: "preference.assert",
    proposition: "route",
    value: "van",
    reason: "Mill Lane is narrow",
  });

  await page.goto(`/lineages/${id}?tab=commitments`);
  await expect(page.getByRole("table")).toContainText("Mill Lane");
  await page.getByRole("tab", { name: "Log" }).click();
  await page
    .getByRole("row")
    .filter({ hasText: "customer/one: Refund" })
    .getByRole("button", { name: "Erase text" })
    .click();
  await expect(dialog(page)).toContainText("Erasing it takes it from customer/two too");
  await dialog(page).getByRole("button", { name: "Erase those too" }).click();
  await expect(dialog(page).getByLabel("Refund 40 EUR")).not.toBeChecked();
  await dialog(page).getByLabel("A text to erase").fill("mill lane");
  await page.keyboard.press("Enter");
  await expect(struck(page).filter({ hasText: /^(Mill Lane|02079460958)$/ })).toHaveCount(2);
  await dialog(page).getByLabel("Reason").fill("They asked");

  // Its row leaves the page, and someone clicks beside it.
  for (let n = 0; n < 50; n++) await command(api, id, { type: "rename", name: `shift ${n}` });
  await expect(page.getByText("Renamed to shift 49")).toBeAttached();
  await page.mouse.click(5, 5);
  await expectAccessible(page);
  await dialog(page).getByRole("button", { name: "Erase for good" }).click();
  await expect(page.getByText("Erased text from 3 events", { exact: true })).toBeVisible();

  await page.route("**/api/v1/lineages/*/commitments*", (route) => route.abort());
  await page.goBack();
  await expect(page.getByText("Stemma cannot be reached")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("Mill Lane");
  const { commitments, preferences } = await api.get(`/incarnations/${id}`);
  expect(commitments.slice(1)).toMatchObject([
    { creditor: "customer/two", terms: "Refund 40 EUR" },
    { terms: expect.stringMatching(/^Ring \[erased #\d+\] about the parcel$/) },
  ]);
  expect(preferences[0].assertions[0].reason).toMatch(/^\[erased #\d+\] is narrow$/);
});

test("a creditor is erased across a fleet, from a list of each field that goes", async ({ page, api, server }) => {
  const fleet = `fleet-${randomUUID()}`;
  await api.post("/fleets", { id: fleet, name: "Returns", sponsor: "support", scopes: ["*"] });
  for (const [n, creditor] of ["customer/7", "customer/7", "customer/70"].entries()) {
    const { lineageId } = await api.post(`/fleets/${fleet}/conversations`, { conversation: `chat ${n}` });
    await promise(api, lineageId, "p", `Send parcel ${n}`, { creditor });
  }
  const dryRun = await server.stemma(["erase", `fleet/${fleet}`, "--creditor", "customer/7", "--dry-run"]);
  expect(dryRun.stdout).toContain("4 fields of 2 events would change");

  await page.goto(`/fleets/${fleet}?about=customer/7`);
  await page.getByRole("button", { name: "Erase this creditor" }).click();
  await expect(dialog(page)).toContainText("4 fields of 2 events, in 2 conversations");
  expect((await struck(page).allTextContents()).sort()).toEqual([
    "Send parcel 0",
    "Send parcel 1",
    "customer/7",
    "customer/7",
  ]);
  await dialog(page).getByLabel("Reason").fill("They asked");
  await dialog(page).getByRole("button", { name: "Erase for good" }).click();
  await expect(page.getByText("Erased text from 2 events", { exact: true })).toBeVisible();
  expect(page.url()).not.toContain("customer");
  const left = (await api.list(`/commitments?fleet=${fleet}`)).filter(({ terms }) => !terms.startsWith("[erased"));
  expect(left).toMatchObject([{ creditor: "customer/70", terms: "Send parcel 2" }]);
});

test("what ended a promise is offered with it, and can still be erased once its creditor's name has gone", async ({
  page,
  api,
}) => {
  const [id, other] = [await emptyDesk(api), await emptyDesk(api)];
  for (const desk of [id, other]) {
    await promise(api, desk, "one", "Refund 40 EUR");
    await command(api, desk, { type: "commitment.release", id: "one", evidence: "She wrote from Mill Lane" });
  }
  await page.goto(`/lineages/${id}?tab=log`);
  await page
    .getByRole("row")
    .filter({ hasText: "customer/one: Refund" })
    .getByRole("button", { name: "Erase text" })
    .click();
  await dialog(page)
    .getByLabel(/Also erase event \d+, about the same promise/)
    .check();
  await expect(struck(page).filter({ hasText: "She wrote from Mill Lane" })).toBeVisible();

  for (const desk of [id, other]) {
    const made = (await api.list(`/lineages/${desk}/events`)).find(({ type }) => type === "commitment.made");
    const { lastActivityAt } = await api.get(`/lineages/${desk}`);
    await api.post(`/lineages/${desk}/erasures`, { events: [made.seq], reason: "Asked" });
    expect(await api.get(`/lineages/${desk}`)).toMatchObject({ lastActivityAt });
  }
  await page.goto("/commitments?show=released&q=erased");
  await expect(page.getByRole("heading", { name: "An erased creditor" })).toHaveCount(2);
  await page.getByRole("button", { name: "Erase the rest" }).first().click();
  await expect(dialog(page)).toContainText("This reaches only the lineage “night shift”");
  await expect(struck(page)).toHaveText(["She wrote from Mill Lane"]);
});
