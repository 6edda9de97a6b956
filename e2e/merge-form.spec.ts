import type { Page } from "@playwright/test";
import { expect, expectAccessible, signIn, test } from "./support";
import { command, divergedDesk, owedBy, waitingMerge } from "./support/desks";
import { decide, decision, expectHeldBack, expectNoSidewaysScroll, preview, tally } from "./support/forms";

const fate = (page: Page, terms: string, name: string) =>
  page.getByRole("group", { name: terms, exact: true }).getByRole("radio", { name });

async function keepRefundReleaseReplacement(page: Page) {
  await fate(page, "Refund 40 EUR", "Keep").check();
  await fate(page, "Send a replacement", "Release").check();
  await page.getByLabel("Evidence of the creditor's consent").fill("The customer chose the refund");
}

test("a reviewer resolves a flagged merge at 390 px", async ({ page, api }) => {
  const { id, reviewId, merged } = await waitingMerge(api);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/reviews/${reviewId}?lineage=${id}`);
  await expect(tally(page)).toHaveText("0 of 3 settled");
  await expect(page.getByText("At the fork: 0.5")).toBeVisible();
  await expect(page.getByText("incidents 14 and 19")).toBeVisible();

  await page.getByLabel("Take 0.2 from safety").check();
  await page.getByLabel("Reason for risk tolerance").fill("Harm outweighs speed");
  await keepRefundReleaseReplacement(page);
  await page.getByLabel("Give new permissions").check();
  await page.getByLabel("payments.refund", { exact: true }).uncheck();
  await expect(tally(page)).toHaveText("3 of 3 settled");
  await expect(preview(page)).toContainText("Send a replacement Released");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await decide(page, "Merge", "One desk again");
  await expect(page.getByText(/^Approved by/)).toBeVisible();

  const { preferences, authority } = await api.get(`/incarnations/${merged}`);
  expect(preferences).toMatchObject([
    { value: 0.2, reconciliation: { rule: "deliberate", reason: "Harm outweighs speed" } },
  ]);
  expect(authority.scopes).toEqual(["mail.send"]);
  expect(await owedBy(api, merged)).toEqual(["refund"]);

  await page.reload();
  await expect(page.getByLabel("Take 0.2 from safety")).toBeChecked();
  await expect(fate(page, "Send a replacement", "Release")).toBeChecked();
  await expect(page.getByText("Harm outweighs speed")).toBeVisible();
});

test("three live branches are chosen and merged with another value, in the dark theme", async ({ page, api }) => {
  const { id, safety } = await divergedDesk(api, ["safety", "speed", "audit"]);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`/lineages/${id}/merge?parents=${safety}`);
  await page.getByLabel("speed").check();
  await page.getByLabel("audit").check();
  await page.getByRole("link", { name: "Continue" }).click();

  await expect(page.getByLabel("Take 0.5 from audit")).toBeVisible();
  await page.getByLabel("Another value").check();
  await page.getByLabel("Value", { exact: true }).fill("0.35");
  await fate(page, "Refund 40 EUR", "Keep").check();
  await fate(page, "Send a replacement", "Violate").check();
  await page.getByLabel("Continue as safety").check();
  await expect(tally(page)).toHaveText("3 of 3 settled");
  await expectHeldBack(page, "Merge", / first\./);
  await expectAccessible(page);
  await decide(page, "Merge", "A middle way");

  await expect(page.getByText(/^Recorded by/)).toBeVisible();
  const [child] = await api.list(`/lineages/${id}/incarnations?status=active`);
  expect(await api.get(`/incarnations/${child.id}`)).toMatchObject({
    principal: safety,
    preferences: [{ value: 0.35, reconciliation: { reason: "A middle way" } }],
  });
});

test("an operator's answers are suggestions, which a reviewer accepts at a click", async ({ page, api, server }) => {
  const { id, safety, speed } = await divergedDesk(api);
  await signIn(page, server, (await api.post("/tokens", { name: "dispatch", role: "operator" })).token);
  await page.goto(`/lineages/${id}/merge?parents=${safety},${speed}`);
  await expect(page.getByText("Your answer will be a suggestion")).toHaveCount(2);
  await page.getByLabel("Keep both, and act on neither").check();
  await keepRefundReleaseReplacement(page);
  await page.getByLabel("Continue as speed").check();
  await expect(tally(page)).toHaveText("1 of 3 settled");
  await decide(page, "Send for review", "Both have a point");
  await expect(page).toHaveURL(/\/reviews\//);
  await decision(page).getByRole("button", { name: "Merge" }).focus();
  await expect(page.getByRole("tooltip")).toContainText("You need the reviewer role");

  await signIn(page, server);
  await page.goto(`${page.url()}?lineage=${id}`);
  await expect(tally(page)).toHaveText("1 of 3 settled");
  await page.getByRole("button", { name: "Accept all 2" }).click();
  await expect(tally(page)).toHaveText("3 of 3 settled");
  await decide(page, "Merge", "As suggested");
  await expect(page.getByText(/^Approved by/)).toBeVisible();
  const [child] = await api.list(`/lineages/${id}/incarnations?status=active`);
  expect((await api.get(`/incarnations/${child.id}`)).preferences[0].state).toBe("plural");
});

test("under a policy of separate approvers, the requester only suggests", async ({ page, api }) => {
  const { id, safety, speed } = await divergedDesk(api, undefined, { policy: { separateApprover: true } });
  await page.goto(`/lineages/${id}/merge?parents=${safety},${speed}`);
  await expect(page.getByText("Your answer will be a suggestion")).toHaveCount(2);
  await decide(page, "Send for review");
  await expect(page.getByText(/Asked by/)).toBeVisible();
  await decision(page).getByRole("button", { name: "Merge" }).focus();
  await expect(page.getByRole("tooltip")).toContainText("an approver other than you");
});

test("what policy settled is folded away, and a reviewer's answer comes before it", async ({ page, api }) => {
  const policy = { preferenceRules: [{ proposition: "risk*", rule: "average" }] };
  const { id, safety, speed } = await divergedDesk(api, undefined, { policy });
  await page.goto(`/lineages/${id}/merge?parents=${safety},${speed}`);
  await expect(tally(page)).toHaveText("1 of 3 settled");
  await expect(preview(page)).toContainText("risk tolerance: 0.5");
  await page.getByRole("button", { name: "Decide it yourself" }).click();
  await page.keyboard.press("Space");
  await expect(preview(page)).toContainText("risk tolerance: 0.2");
});

test("a live merge drops an answer whose promise has ended, and keeps the rest", async ({ page, api }) => {
  const { id, safety, speed } = await divergedDesk(api);
  await page.goto(`/lineages/${id}/merge?parents=${safety},${speed}`);
  await page.getByLabel("Take 0.8 from speed").check();
  await keepRefundReleaseReplacement(page);
  await expect(tally(page)).toHaveText("2 of 3 settled");

  await command(api, speed, { type: "commitment.violate", id: "replace", reason: "Out of stock" });
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(page.getByText("No longer open: Send a replacement")).toBeVisible();
  await expect(tally(page)).toHaveText("1 of 2 settled");
  await expect(page.getByLabel("Take 0.8 from speed")).toBeChecked();
});
