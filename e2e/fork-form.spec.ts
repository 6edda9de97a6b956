import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "../lib/importers/claude-code/testing/script";
import { expect, expectAccessible, signIn, test } from "./support";
import { agentOf, busyDesk, command, emptyDesk, forkOf, owedBy, promise, waitingFork } from "./support/desks";
import { decide, decision, dutyChoice, expectHeldBack, preview, tabTo, tally } from "./support/forms";

test("a reviewer assigns the duties of a fork by keyboard alone", async ({ page, api }) => {
  const { id, reviewId, safety, billing } = await waitingFork(api);
  await page.goto(`/reviews?lineage=${id}`);
  await expect(page.getByText("2 promises need an owner")).toBeVisible();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(tally(page)).toHaveText("2 of 3 undecided");
  await expect(dutyChoice(page, "Keep the audit trail", "Outside the agents")).toBeChecked();
  await expectAccessible(page);

  await tabTo(page, page.getByRole("button", { name: "Accept the suggestion for Refund 40 EUR" }));
  await page.keyboard.press("Enter");
  await expect(tally(page)).toHaveText("1 of 3 undecided");
  await tabTo(page, dutyChoice(page, "Call back by Friday", "safety"));
  await page.keyboard.press("Space");
  await expect(tally(page)).toHaveText("3 of 3 decided");
  await expect(preview(page).getByRole("article", { name: "billing" })).toContainText("Refund 40 EUR");

  await tabTo(page, decision(page).getByLabel("Reason"));
  await page.keyboard.type("Billing has the scope");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/^Approved by/)).toBeVisible();
  expect([await owedBy(api, safety), await owedBy(api, billing)]).toEqual([["call"], ["refund"]]);

  await page.goto(`/reviews/${reviewId}`);
  await expect(page.getByText("Billing has the scope")).toBeVisible();
  await expect(dutyChoice(page, "Refund 40 EUR", "billing")).toBeChecked();
  await expect(dutyChoice(page, "Refund 40 EUR", "safety")).toBeDisabled();
  await expect(decision(page)).toHaveCount(0);
});

test("the form and the API record the same fork", async ({ page, api }) => {
  const [byForm, byApi] = [await waitingFork(api), await waitingFork(api)];
  await page.goto(`/reviews/${byForm.reviewId}?lineage=${byForm.id}`);
  await dutyChoice(page, "Refund 40 EUR", "billing").check();
  await dutyChoice(page, "Call back by Friday", "Shared").check();
  await page.getByLabel("Role of child 1").fill("safety");
  await page.getByRole("group", { name: "Scopes of safety" }).getByLabel("payments.refund").uncheck();
  await decide(page, "Fork", "As agreed");
  await expect(page.getByText(/^Approved by/)).toBeVisible();

  await api.post(`/reviews/${byApi.reviewId}/decision`, {
    decision: "approve",
    basis: (await api.get(`/reviews/${byApi.reviewId}`)).plan.basis,
    reason: "As agreed",
    children: [{ id: byApi.safety, role: "safety", scopes: ["mail.send"] }],
    rules: [
      { commitment: "refund", rule: "assigned", to: byApi.billing },
      { commitment: "call", rule: "shared" },
    ],
  });

  // Ids and digests differ between two lineages. Everything else must not.
  async function recorded({ id }: { id: string }) {
    const events = await api.list(`/lineages/${id}/events`);
    const text = JSON.stringify(events.map(({ type, data }) => ({ type, data })));
    return JSON.parse(text.replaceAll(id, "desk").replace(/[0-9a-f-]{16,}/g, "id"));
  }
  expect(await recorded(byForm)).toEqual(await recorded(byApi));
  expect((await api.get(`/incarnations/${byForm.safety}`)).authority.scopes).toEqual(["mail.send"]);
});

test("answers outlast a reload and a stale basis, and what changed is marked", async ({ page, api }) => {
  const { id, reviewId, safety, billing } = await waitingFork(api);
  await page.goto(`/reviews/${reviewId}?lineage=${id}`);
  await dutyChoice(page, "Refund 40 EUR", "billing").check();
  await dutyChoice(page, "Call back by Friday", "safety").check();
  await decision(page).getByLabel("Reason").fill("Split by scope");
  await page.reload();
  await expect(tally(page)).toHaveText("3 of 3 decided");
  await expect(decision(page).getByLabel("Reason")).toHaveValue("Split by scope");

  // The agent works on between the reviewer's last look and their approval.
  await page.route(
    `**/reviews/${reviewId}/decision`,
    async (route) => {
      await promise(api, id, "voucher", "Send a voucher");
      await command(api, id, { type: "commitment.discharge", id: "call", evidence: "called" });
      await route.continue();
    },
    { times: 1 },
  );
  await decide(page, "Fork");

  await expect(page.getByText("New: Send a voucher")).toBeVisible();
  await expect(page.getByText("No longer open: Call back by Friday")).toBeVisible();
  await expect(dutyChoice(page, "Refund 40 EUR", "billing")).toBeChecked();
  await dutyChoice(page, "Send a voucher", "safety").check();
  await expect(tally(page)).toHaveText("3 of 3 decided");
  await expectHeldBack(page, "Fork", "Confirm that you have seen what changed.");
  await page.getByRole("button", { name: "I have seen the changes" }).click();
  await decide(page, "Fork");
  await expect(page.getByText(/^Approved by/)).toBeVisible();
  expect([await owedBy(api, safety), await owedBy(api, billing)]).toEqual([["voucher"], ["refund"]]);
});

test("a fork from a live node: a third child, a filtered list, a readback in place", async ({ page, api }) => {
  const id = await emptyDesk(api);
  for (let n = 1; n <= 10; n++) await promise(api, id, `c${n}`, n <= 3 ? `Refund order ${n}` : `Write letter ${n}`);
  await command(api, id, { type: "effect.begin", key: "pay", action: "payments.refund", target: "order/1" });

  await page.goto(`/lineages/${id}/fork?parent=${id}`);
  await page.getByRole("button", { name: "Add a child" }).click();
  await page.getByLabel("Name of child 3").fill(`<b>"refunds"</b>`);
  await page.getByLabel("Filter the promises").fill("refund");
  await page.getByRole("button", { name: "Set all remaining" }).click();
  await page.getByRole("menuitem", { name: "refunds" }).click();
  await expect(tally(page)).toHaveText("7 of 10 undecided");
  await page.getByLabel("Filter the promises").clear();
  await page.getByRole("button", { name: "Set all remaining" }).click();
  await page.getByRole("menuitem", { name: "Outside the agents" }).click();
  await expect(page.getByRole("group", { name: "Diagram" })).toContainText(`<b>"refunds"</b>`);

  await page.getByRole("button", { name: "Record a check" }).click();
  await page.getByLabel("It happened").check();
  await page.getByLabel("Evidence").fill("It is on the bank statement");
  await page.getByRole("button", { name: "Record", exact: true }).click();
  await expect(tally(page)).toHaveText("10 of 10 decided");
  await decide(page, "Fork", "Refunds get their own desk");

  await expect(page.getByText(/^Recorded by/)).toBeVisible();
  const children = await api.list(`/lineages/${id}/incarnations?status=active`);
  expect(await Promise.all(children.map((child) => owedBy(api, child.id)))).toEqual([[], [], ["c1", "c2", "c3"]]);
});

test("a blocked fork is sent for review, and the curl it shows is the request it sends", async ({ page, api }) => {
  const id = await busyDesk(api);
  await page.goto(`/lineages/${id}/fork?parent=${id}`);
  await page.getByLabel("Name of child 1").fill("it's one");
  await dutyChoice(page, "Refund 40 EUR", "it's one").check();
  await expect(tally(page)).toHaveText("1 of 3 undecided");
  await expectHeldBack(page, "Fork", "Settle 1 more question first.");

  await page.getByRole("button", { name: "Show as curl" }).click();
  const curl = await page.getByRole("dialog").locator("code").innerText();
  await page.keyboard.press("Escape");
  const sent = page.waitForRequest("**/api/v1/operations");
  await decide(page, "Send for review");
  expect(JSON.parse(/--data-raw '(.*)'$/s.exec(curl)[1].replaceAll("'\\''", "'"))).toEqual((await sent).postDataJSON());

  await expect(page).toHaveURL(/\/reviews\//);
  await expect(dutyChoice(page, "Refund 40 EUR", "it's one")).toBeChecked();
  await expect(tally(page)).toHaveText("1 of 3 undecided");
});

test("a reviewer goes from a duplicate-author suspension to an approved fork", async ({ page, api }) => {
  const id = await busyDesk(api);
  const twin = { id: `${id}.twin`, name: "twin" };
  await api.post("/operations", { type: "copy", parent: id, mode: "replica", sequencer: "queue", child: twin });
  const pay = { type: "effect.begin", key: "pay", action: "payments.refund", target: "order/7" };
  const refused = await (await agentOf(api, twin.id)).send("POST", `/incarnations/${twin.id}/commands`, pay);
  expect(refused.body.code).toBe("independent-authors");

  await page.goto(`/reviews?lineage=${id}`);
  await expect(page.getByText("Agents suspended")).toBeVisible();
  await page.getByRole("list", { name: "Reviews" }).getByRole("link").click();
  await expect(page.getByText("These replicas acted without a common order")).toBeVisible();
  await dutyChoice(page, "Refund 40 EUR", "twin").check();
  await dutyChoice(page, "Call back by Friday", "night shift").check();
  await decision(page).getByLabel("Reason").fill("They are two agents now");
  await expect(decision(page).getByRole("button", { name: "Reject" })).toBeDisabled();
  await decide(page, "Fork");
  await expect(page.getByText(/^Approved by/)).toBeVisible();

  const live = await api.list(`/lineages/${id}/incarnations?status=active`);
  const heir = live.find(({ name }) => name === "twin");
  expect(await owedBy(api, heir.id)).toEqual(["refund"]);
  expect((await command(api, heir.id, pay)).decision).toBe("proceed");
});

test("the duties of a fork found in imported history are assigned in the same form", async ({
  page,
  startServer,
  scratchDir,
}) => {
  const original = new Script().turn("Tidy the checkout").todos("Write the tests", "Update the manual");
  const copy = original.branch().turn("Try another way");
  original.turn("Go on");
  for (const { id, records } of [original, copy]) {
    writeFileSync(join(scratchDir, `${id}.jsonl`), records.map((record) => JSON.stringify(record)).join("\n"));
  }
  const server = await startServer();
  await server.stemma(["import", scratchDir]);
  const [review] = await server.api.list("/reviews?kind=fork");

  await signIn(page, server);
  await page.goto(`${server.url}/reviews/${review.id}`);
  await expect(page.getByText("It was found in imported history.")).toBeVisible();
  await expect(page.getByLabel("Name of child 1")).toHaveCount(0);
  await page.getByRole("radiogroup", { name: "Write the tests" }).getByRole("radio").first().check();
  await dutyChoice(page, "Update the manual", "Outside the agents").check();
  await decide(page, "Assign", "The first session kept the tests");
  await expect(page.getByText(/^Approved by/)).toBeVisible();
  expect(await server.api.list(`/lineages/${review.lineageId}/commitments`)).toMatchObject([
    { holding: "branch", undecided: false },
    { holding: "service", undecided: false },
  ]);
});

test("a review that someone else decides turns into its record", async ({ page, api }) => {
  const id = await busyDesk(api);
  const { reviewId } = await api.post("/operations", forkOf(id));
  await page.goto(`/reviews/${reviewId}`);
  await expect(tally(page)).toHaveText("2 of 3 undecided");
  await api.post(`/reviews/${reviewId}/decision`, { decision: "reject", reason: "Not before Friday" });
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(page.getByText("Not before Friday")).toBeVisible();
  await expect(decision(page)).toHaveCount(0);
});
