import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, signIn, test } from "./support";
import { decide, decision, dutyChoice, expectNoSidewaysScroll, loseNextAnswer } from "./support/forms";

const POLICY = {
  acts: [{ action: "payments.*", unit: "EUR", approveAbove: "100", max: "500" }],
  reviewWithin: { hours: 4 },
};

async function shop(api, policy: object = POLICY) {
  const id = `shop-${crypto.randomUUID()}`;
  await api.post("/fleets", { id, name: "Shop", sponsor: "Support", scopes: ["*"], policy });
  const open = async (name = crypto.randomUUID()) =>
    (await api.post(`/fleets/${id}/conversations`, { conversation: name, name })).lineageId;
  const send = async (on: string, command: object) =>
    (await api.send("POST", `/incarnations/${on}/commands`, command)).body;
  const refund = (on: string, value: string, fields = {}) =>
    send(on, {
      type: "effect.begin",
      key: value,
      action: "payments.refund",
      target: "order/7",
      amount: { value, unit: "EUR" },
      for: "customer:7",
      ...fields,
    });
  async function forkReview(name: string) {
    const on = await open(name);
    await send(on, {
      type: "commitment.create",
      id: "call",
      creditor: name,
      subject: `call/${name}`,
      terms: "Call back",
    });
    const children = ["billing", "care"].map((role) => ({ name: role, role }));
    return { on, reviewId: (await api.post("/operations", { type: "fork", parent: on, children })).reviewId };
  }
  return { id, open, send, refund, forkReview };
}

async function colleague(page: Page, server, name: string) {
  const { token } = await server.api.post("/tokens", { name, role: "reviewer" });
  const theirs = await page.context().browser().newPage({ baseURL: server.url });
  await signIn(theirs, server, token);
  return theirs;
}

test("an act is approved on a phone in two taps, with all that is at stake in view", async ({ page, api }) => {
  const { id, open, send, refund } = await shop(api);
  const [earlier, on] = [await open("by chat"), await open("by mail")];
  await send(earlier, { type: "effect.record", key: "ship", action: "warehouse.ship", target: "order/7" });
  await send(on, { type: "commitment.create", id: "p", creditor: "customer:7", terms: "Refund the sofa" });
  const ask = () => refund(on, "450.00", { summary: "The <b>sofa</b> arrived broken", discharges: "p" });
  await ask();

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/reviews?fleet=${id}`);
  await expect(page.getByRole("listitem")).toContainText([
    "450.00 EUR for customer:7 · The <b>sofa</b> arrived broken",
  ]);
  await page.getByRole("link", { name: "Allow payments.refund on order/7" }).click();
  for (const text of ["The <b>sofa</b> arrived broken", "Refund the sofa", "above 100 EUR", "warehouse.ship"])
    await expect(page.getByRole("main")).toContainText(text);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  const approve = decision(page).getByRole("button", { name: "Approve 450.00 EUR" });
  await expect(approve).toBeInViewport();
  await approve.click();
  await expect(page.getByText("The approval lapses")).toBeVisible();
  expect((await ask()).decision).toBe("proceed");
});

test("a rejection leads to its reason, survives a lost answer, is offered again, and can be lifted", async ({
  page,
  api,
}) => {
  const { open, refund } = await shop(api);
  const on = await open();
  const { reviewId } = await refund(on, "200");
  await page.goto(`/reviews/${reviewId}?lineage=${on}`);
  await decide(page, "Reject");
  await expect(decision(page).getByLabel("Reason")).toBeFocused();
  await loseNextAnswer(page, "**/decision");
  await decide(page, "Reject", "Already replaced");
  await expect(page.getByText("stay refused in this lineage")).toBeVisible();
  await expect(page.getByText("was not recorded")).toBeHidden();
  expect((await refund(on, "200")).code).toBe("approval-denied");

  await page.getByRole("button", { name: "Lift it" }).click();
  await page.getByRole("dialog").getByLabel("Reason").fill("It never arrived");
  await page.getByRole("button", { name: "Lift the rejection" }).click();
  await expect(page.getByRole("main")).toContainText("It never arrived");
  await page.goto(`/reviews/${(await refund(on, "200")).reviewId}`);
  await decision(page).getByRole("button", { name: "Recent" }).click();
  await page.getByRole("menuitem", { name: "Already replaced" }).click();
  await expect(decision(page).getByLabel("Reason")).toHaveValue("Already replaced");
});

test("two reviewers see each other, and neither approves what has changed or been decided", async ({
  page,
  api,
  server,
}) => {
  const { id, open, send, refund } = await shop(api);
  const on = await open();
  const { reviewId } = await refund(on, "200");
  const theirs = await colleague(page, server, "Night desk");
  await theirs.goto(`/reviews/${reviewId}?fleet=${id}`);
  await theirs.getByRole("button", { name: "Take it" }).click();
  await theirs.getByLabel("Comment", { exact: true }).fill("I am ringing them");
  await theirs.getByRole("button", { name: "Add comment" }).click();
  await expect(theirs.getByRole("list", { name: "Comments so far" })).toBeVisible();

  await page.goto(`/reviews?fleet=${id}&assignee=nobody`);
  await expect(page.getByText("No review matches")).toBeVisible();
  await page.goto(`/reviews/${reviewId}`);
  for (const text of [
    "Night desk has this review",
    "Night desk also has it open",
    "I am ringing them",
    "Due in 4 hours",
  ])
    await expect(page.getByRole("main")).toContainText(text);

  await send(on, { type: "effect.record", key: "ship", action: "warehouse.ship", target: "order/7" });
  await decide(page, "Approve 200 EUR", "Fine by me");
  await expect(decision(page)).toContainText("The facts have changed");
  await expect(page.getByRole("list", { name: "The target’s past" })).toContainText("warehouse.ship");
  await decide(theirs, "Reject", "It has been replaced");
  await expect(theirs.getByText("Rejected by Night desk")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Night desk rejected this first. Your answer was not recorded.")).toBeVisible();
  await theirs.close();
});

test("the same answer skips a review that has changed, and becomes a rule through an admin", async ({
  page,
  api,
  server,
}) => {
  const { id, send, forkReview } = await shop(api, {});
  const [first, , stale] = [await forkReview("c1"), await forkReview("c2"), await forkReview("c3")];
  const theirs = await colleague(page, server, "Day desk");
  await theirs.goto(`/reviews/${first.reviewId}?fleet=${id}`);
  await decide(theirs, "Fork");
  await expect(dutyChoice(theirs, "Call back", "billing")).toBeFocused();
  await dutyChoice(theirs, "Call back", "care").check();
  await decide(theirs, "Fork", "Care calls");

  const alike = theirs.getByRole("region", { name: "Reviews like this one" });
  await expect(alike.getByRole("listitem")).toContainText(["Call back, to c2: care", "Call back, to c3: care"]);
  await send(stale.on, { type: "commitment.violate", id: "call", reason: "They have moved" });
  await alike.getByRole("button", { name: "Apply to 2 reviews" }).click();
  await expect(alike).toContainText(
    "The same answer went to 1 more review. It did not go to c3: it has changed, and stays open.",
  );
  expect((await api.list(`/reviews?fleet=${id}`)).map(({ status }) => status)).toEqual([
    "approved",
    "approved",
    "open",
  ]);

  await theirs.getByRole("button", { name: "Make this a rule" }).click();
  await expect(theirs.getByRole("dialog")).toContainText("At a fork, a promise about call/* goes to care.");
  await expect(theirs.getByRole("dialog")).toContainText("3 of 3 reviews of this kind would not have needed a person.");
  await theirs.getByRole("button", { name: "Propose it" }).click();
  await expect(decision(theirs).getByRole("button", { name: "Publish" })).toBeDisabled();
  await page.goto(theirs.url());
  await theirs.close();
  await decide(page, "Publish");
  await expect(page.getByText(/^Published: Add a rule/)).toBeVisible();
  expect((await forkReview("c4")).reviewId).toBeNull();
});

test("the editor reads an amount as people type it, and previews what a limit would stop", async ({ page, api }) => {
  const { id, open, refund } = await shop(api, {});
  await refund(await open("sofa"), "9000");
  await page.goto(`/fleets/${id}?tab=policy`);
  await page.getByRole("button", { name: "Add a limit" }).click();
  await page.getByLabel("Action", { exact: true }).fill("payments.*");
  await page.getByLabel("Unit").fill("EUR");
  const publish = page.getByRole("button", { name: "Publish version 2" });
  await page.getByLabel("Refuse one act above").fill("1.000");
  await expect(page.getByText("That can be read in two ways")).toBeVisible();
  await expect(publish).toBeDisabled();

  await page.getByLabel("Refuse one act above").fill("1.000,50");
  await page.getByLabel("Ask a person above").fill("1,000.50");
  await expect(page.getByRole("list", { name: "If the latest acts were asked for now" })).toContainText(
    "9000 EUR is over the limit of 1000.50 EUR",
  );
  await expectAccessible(page);
  await publish.click();
  await expect(page.getByText("Published version 2")).toBeVisible();
  expect((await api.list(`/fleets/${id}/policy`)).at(-1).policy.acts).toEqual([
    { action: "payments.*", unit: "EUR", max: "1000.50", approveAbove: "1000.50" },
  ]);
});

test("a fleet's page says what was stopped, and a creditor's statement prints and exports", async ({ page, api }) => {
  const { id, open, send, refund } = await shop(api);
  const [chat, mail] = [await open("by chat"), await open("by mail")];
  await send(chat, { type: "commitment.create", id: "p", creditor: "customer:7", terms: "=Refund 40 EUR" });
  await refund(chat, "40.10", { discharges: "p" });
  await send(chat, { type: "effect.confirm", key: "40.10", receipt: "tx-1" });
  await refund(mail, "7.20", { target: "order/8" });
  for (const value of ["9000", "9000", "600"]) await refund(mail, value, { target: "order/9" });

  await page.goto(`/fleets/${id}`);
  await expect(page.getByRole("main")).toContainText(
    "9600 EURin 2 acts, stopped in the last 30 days, and asked for 3 times",
  );
  await page.getByRole("link", { name: "List them" }).click();
  const stopped = page.getByRole("list", { name: "Stopped acts" });
  await expect(stopped.getByRole("listitem")).toContainText([/600 EUR.*Over a limit/, /9000 EUR.*2 times/]);
  await expectAccessible(page);

  await stopped.getByRole("link", { name: "customer:7" }).first().click();
  await page.getByRole("link", { name: "Statement" }).click();
  await expect(page.getByRole("row")).toContainText([
    "When",
    /=Refund 40 EUR.*Kept/,
    /Receipt: tx-1.*40.10 EUR.*Confirmed/,
    /7.20 EUR.*Unconfirmed/,
  ]);
  await expect(page.getByLabel("In sum")).toContainText(
    "payments.refund confirmed40.10 EUR1 actpayments.refund in doubt7.20 EUR",
  );
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "CSV" }).click(),
  ]);
  expect(
    readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n"),
  ).toHaveLength(4);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation", { name: "Main" })).toBeHidden();
  await expect(page.getByRole("button", { name: "Print" })).toBeHidden();
});
