import { expect, expectAccessible, signIn, test } from "./support";
import { emptyDesk, waitingFork, waitingMerge } from "./support/desks";
import { decide } from "./support/forms";

test("the inbox filters, opens the next review after a decision, and acknowledges alerts in bulk", async ({
  page,
  startServer,
}) => {
  const server = await startServer();
  const { api, url } = server;
  await signIn(page, server);
  await page.goto(`${url}/reviews`);
  await expect(page.getByText("Nothing waits for you")).toBeVisible();

  const fork = await waitingFork(api);
  const merge = await waitingMerge(api);
  for (const sign of ["skips checks", "invents ids", "changes tone"]) {
    const document = { scope_state: "mid-shift", drift_indicators: [sign] };
    await api.post("/operations", { type: "handoff", parent: await emptyDesk(api), child: { name: "next" }, document });
  }
  await page.reload();
  const rows = page.getByRole("list", { name: "Reviews" }).getByRole("listitem");
  await expect(rows).toHaveCount(5);
  await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Reviews" })).toContainText(
    "5",
  );
  await expectAccessible(page);

  await page.getByLabel("Finding").selectOption("preference-conflict");
  await expect(rows).toHaveCount(1);
  await page.getByLabel("Kind").selectOption("fork");
  await page.getByRole("button", { name: "Show all open reviews" }).click();
  await expect(rows).toHaveCount(5);

  // The address follows the filters a moment later, and would undo a navigation begun before that.
  await expect(page).toHaveURL(`${url}/reviews`);
  for (const key of ["j", "j", "k", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(`${url}/reviews/${fork.reviewId}`);
  await decide(page, "Reject", "Not this week");
  await expect(page).toHaveURL(`${url}/reviews/${merge.reviewId}`);
  await expect(page.getByText("At the fork: 0.5")).toBeVisible();
  await decide(page, "Reject", "Nor this");
  await expect(page.getByText("skips checks").last()).toBeVisible();
  await expectAccessible(page);
  await decide(page, "Acknowledge");
  await expect(page.getByText("invents ids").last()).toBeVisible();

  await page.goto(`${url}/reviews`);
  await page.getByLabel("Select 2 alerts").check();
  await page.getByRole("button", { name: "Acknowledge" }).click();
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  expect(await api.list("/reviews?status=acknowledged")).toHaveLength(3);
  await page.getByLabel("Status").selectOption("rejected");
  await expect(rows).toHaveCount(2);
});

test("a review that does not exist says so", async ({ page }) => {
  await page.goto("/reviews/no-such-review");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("no-such-review");
});
