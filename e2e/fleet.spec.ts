import { randomUUID } from "node:crypto";
import { type Api, expect, expectAccessible, signIn, test } from "./support";
import { command, promise } from "./support/desks";
import { decide, decision, expectHeldBack, expectNoSidewaysScroll, loseNextAnswer, preview } from "./support/forms";

async function newFleet(api: Api, fields = {}) {
  const id = `shop-${randomUUID()}`;
  await api.post("/fleets", { id, name: `Shop <${id}>`, sponsor: "support", scopes: ["payments.*"], ...fields });
  const open = async (conversation: string) =>
    (await api.post(`/fleets/${id}/conversations`, { conversation })).lineageId;
  return { id, open };
}

const REFUND = { type: "effect.begin", key: "k", action: "payments.refund", target: "order/7" };

async function clash(api: Api) {
  const { id, open } = await newFleet(api);
  const [older, newer] = [await open("chat"), await open("mail")];
  const lamp = { subject: "stock/lamp", exclusive: true };
  await promise(api, older, "lamp", "Send the lamp", { ...lamp, creditor: "customer:1" });
  const { reviewId } = await promise(api, newer, "lamp", "Hold the lamp", { ...lamp, creditor: "customer:2" });
  const statuses = async () => (await api.list(`/commitments?fleet=${id}`)).map(({ status }) => status);
  return { id, open, older, reviewId, statuses };
}

test("the overview lists a fleet in place of its conversations, whose page reaches them all", async ({ page, api }) => {
  const { id, open } = await newFleet(api, { conversationUrl: "https://example.com/threads/{conversation}" });
  for (let n = 0; n < 25; n++) await open(`thread ${n}/$&`);
  await page.goto("/");
  await expect(page.getByRole("list", { name: "Lineages" })).not.toContainText("thread");
  await page.goto(`/fleets/${id}`);
  const rows = page.getByRole("list", { name: "Conversations", exact: true }).getByRole("listitem");
  await expect(rows).toHaveCount(20);
  await expect(page.getByText("20 of 25 conversations")).toBeVisible();
  await expect(rows.first().getByRole("link", { name: "Open in its runtime" })).toHaveAttribute(
    "href",
    "https://example.com/threads/thread%2024%2F%24%26",
  );
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show more of the 25 conversations" }).click();
  await expect(rows).toHaveCount(25);

  await page.getByLabel("Find a conversation").fill("thread 3");
  await page.getByRole("list", { name: "Matches" }).getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("thread 3/$&");
  await expect(page.getByRole("link", { name: `Fleet: Shop <${id}>` })).toBeVisible();
});

test("the map joins conversations on one order, and a mark leads to everything on it", async ({ page, api }) => {
  const { id, open } = await newFleet(api);
  const [paid, promised] = [await open("chat"), await open("mail"), await open("unrelated")];
  await command(api, paid, {
    ...REFUND,
    amount: { value: "19.90", unit: "EUR" },
    for: "customer:1",
    summary: "It <b>broke</b>.",
  });
  await command(api, paid, { type: "effect.confirm", key: "k", receipt: { isError: true } });
  await promise(api, promised, "p", "Send a new one", { subject: "order/7" });

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/fleets/${id}`);
  await expect(page.getByRole("list", { name: "Where they meet" })).toHaveText(/^order\/7\s*in 2 of these$/);
  await expectNoSidewaysScroll(page);
  await page.getByRole("link", { name: "mail: Send a new one (active)" }).click();
  const rows = page.getByRole("list", { name: "Acts and promises" }).getByRole("listitem");
  await expect(rows).toHaveText([
    /Send a new one.*In mail/,
    /19\.90 EUR for customer:1 · It <b>broke<\/b>\..*In chat.*Confirmed/,
  ]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Actions for payments.refund on order/7" }).click();
  await page.getByRole("menuitem", { name: "It did not happen" }).click();
  await page.getByLabel("How you know").fill("The bank refused it.");
  await page.getByRole("button", { name: "Record that it did not happen" }).click();
  await expect(rows.last()).toContainText("Absent");
  expect(await command(api, promised, REFUND)).toMatchObject({ decision: "proceed" });
});

test("Pause is recorded once after a lost answer, stops the gate, and is undone by Resume", async ({ page, api }) => {
  const { id, open } = await newFleet(api);
  const conversation = await open("chat");
  await page.goto(`/fleets/${id}`);
  await page.getByRole("button", { name: "Pause" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Reason").fill("Refunds look wrong");
  await loseNextAnswer(page, "**/scopes");
  await dialog.getByRole("button", { name: "Pause" }).click();
  await expect(dialog.getByRole("alert")).toBeVisible();
  await dialog.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByText("Paused: no conversation can act")).toBeVisible();
  expect(await api.get(`/fleets/${id}`)).toMatchObject({ scopes: [], scopesVersion: 2 });
  await expect(command(api, conversation, REFUND)).rejects.toThrow("is paused");

  await page.getByRole("button", { name: "Resume" }).click();
  await dialog.getByLabel("Reason").fill("Fixed");
  await dialog.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  expect(await command(api, conversation, REFUND)).toMatchObject({ decision: "proceed" });
  await page.getByRole("tab", { name: "Log" }).click();
  await expect(page.getByRole("row").nth(2)).toContainText("Paused: Refunds look wrong");
  await expect(page.getByRole("button", { name: "Log verified" })).toBeVisible();
});

test("the identity is written on the fleet's page, and a conversation's tab leads there", async ({ page, api }) => {
  const conversation = await (await newFleet(api)).open("chat");
  await page.goto(`/lineages/${conversation}?tab=identity`);
  await page.getByRole("link", { name: "Open the fleet’s identity" }).click();
  await page.getByRole("button", { name: "Write the identity" }).click();
  await page.getByLabel("Instructions").fill("Never promise a date.");
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("Published version 1")).toBeVisible();
  expect(await api.get(`/incarnations/${conversation}/preamble`)).toContain("Never promise a date.");
  await page.getByRole("tab", { name: "Policy" }).click();
  await expect(page.getByText("Version 1, tried on 1 of 1 conversation.")).toBeVisible();
});

test("a clash of two promises with one id is settled on a phone, and becomes its record", async ({ page, api }) => {
  const { id, reviewId, statuses } = await clash(api);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/fleets/${id}`);
  await page.getByRole("link", { name: "Promises clash on stock/lamp" }).click();
  await page.getByRole("group", { name: "Hold the lamp" }).getByLabel("Keep").check();
  await page.getByRole("group", { name: "Send the lamp" }).getByLabel("Release").check();
  await expectHeldBack(page, "Settle", "Give the evidence of the creditor's consent first.");
  await page.getByLabel("Evidence of the creditor's consent").fill("They took a voucher");
  const promises = preview(page).getByRole("list", { name: "Promises" });
  await expect(promises.getByRole("listitem")).toHaveText([/Hold the lamp\s*Still stands/, /Send the lamp\s*Released/]);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await decide(page, "Settle", "Agreed by phone");

  await expect(page.getByText("Approved by Admin")).toBeVisible();
  expect(await statuses()).toEqual(["released", "active"]);
  await page.goto(`/reviews/${reviewId}`);
  await expect(page.getByRole("group", { name: /stock\/lamp/ })).toContainText(
    /Still stands by this decision.*Released They took a voucher/,
  );
});

test("a reviewer whose clash a second reviewer has decided sees that decision, and records nothing", async ({
  page,
  api,
  server,
}) => {
  const { reviewId, older, statuses } = await clash(api);
  await signIn(page, server, (await api.post("/tokens", { name: "night desk", role: "reviewer" })).token);
  await page.goto(`/reviews/${reviewId}`);
  for (const name of ["Hold the lamp", "Send the lamp"])
    await page.getByRole("group", { name }).getByLabel("Keep").check();
  await expect(decision(page).getByRole("status")).toHaveText("Every promise is decided");
  await decision(page).getByLabel("Reason").fill("We found a second lamp");

  const { plan } = await api.get(`/reviews/${reviewId}`);
  const drop = [{ lineage: older, commitment: "lamp", as: "violated" }];
  await api.post(`/reviews/${reviewId}/decision`, {
    decision: "approve",
    basis: plan.basis,
    reason: "Only one",
    resolutions: [{ finding: plan.findings[0].id, drop, reason: "Only one" }],
  });
  await decide(page, "Settle");
  await expect(page.getByText("Approved by Admin")).toBeVisible();
  await expect(page.getByRole("list", { name: "Promises" }).getByRole("listitem")).toHaveText([
    /Still stands/,
    /Broken/,
  ]);
  expect(await statuses()).toEqual(["violated", "active"]);
});
