import { expect, expectAccessible, test } from "./support";
import { command, divergedDesk, emptyDesk, promise, waitingMerge } from "./support/desks";
import { decide, decision, expectHeldBack, loseNextAnswer, tally } from "./support/forms";

const fate = (page, terms, name) => page.getByRole("group", { name: terms, exact: true }).getByRole("radio", { name });
const findingOf = (plan, code) => plan.findings.find((finding) => finding.code === code).id;

/** A merge whose requester has answered the clash and the preference, and left only the authority open. */
async function answeredMerge(api) {
  const desk = await divergedDesk(api);
  const { plan } = await api.post("/operations?dryRun=true", desk.merge);
  const resolutions = [
    {
      finding: findingOf(plan, "commitment-conflict"),
      drop: [{ commitment: "replace", as: "violated" }],
      reason: "Out of stock",
    },
    { finding: findingOf(plan, "preference-conflict"), rule: "deliberate", value: 0.8, reason: "Speed matters most" },
  ];
  const { reviewId } = await api.post("/operations", { ...desk.merge, resolutions });
  return { ...desk, reviewId };
}

test("a reviewer who is overtaken is told by whom, and sees their answers beside the recorded ones", async ({
  page,
  api,
}) => {
  const { reviewId } = await waitingMerge(api);
  await page.goto(`/reviews/${reviewId}`);
  await page.getByLabel("Take 0.2 from safety").check();
  await fate(page, "Refund 40 EUR", "Keep").check();
  await fate(page, "Send a replacement", "We broke").check();
  await page.getByLabel("Continue as safety").check();
  await expect(tally(page)).toHaveText("3 of 3 settled");

  const rival = api.as((await api.post("/tokens", { name: "Day desk", role: "reviewer" })).token);
  const { plan } = await api.get(`/reviews/${reviewId}`);
  const resolutions = [
    { finding: findingOf(plan, "commitment-conflict"), drop: [], reason: "Both" },
    { finding: findingOf(plan, "preference-conflict"), rule: "deliberate", value: 0.8, reason: "Quick" },
  ];
  await page.route("**/decision", async (route) => {
    await rival.post(`/reviews/${reviewId}/decision`, {
      decision: "approve",
      basis: plan.basis,
      reason: "Theirs",
      authority: { mint: [] },
      resolutions,
    });
    await route.continue();
  });
  await decide(page, "Merge", "Mine");

  const notice = page.getByRole("alert").filter({ hasText: "Day desk decided this first" });
  const cells = (question) => notice.getByRole("row").filter({ hasText: question }).getByRole("cell");
  await expect(cells("risk tolerance")).toHaveText(["risk tolerance", "0.2", "0.8 (“Quick”)"]);
  await expect(cells("Send a replacement")).toHaveText([/./, "We broke this promise", /^Keep it/]);
  await expect(cells("Authority")).toHaveText([/./, "Continue as safety", "New permissions: none"]);
  await expectAccessible(page);
  await page.reload();
  await expect(cells("Reason")).toHaveText(["Reason", "Mine", "Theirs"]);
  await page.getByRole("button", { name: "Discard my answers" }).click();
  await expect(notice).toBeHidden();
});

test("a half-changed answer is no answer, and overruling leaves the requester's reason behind", async ({
  page,
  api,
}) => {
  const { id, reviewId } = await answeredMerge(api);
  await page.goto(`/reviews/${reviewId}?lineage=${id}`);
  await page.getByLabel("Continue as safety").check();
  await page.getByLabel("Take 0.2 from safety").check();
  await fate(page, "Send a replacement", "Release").check();
  await decision(page).getByLabel("Reason").fill("Safety first");
  await expect(decision(page)).toContainText("Give the evidence of the creditor's consent first.");
  await expect(tally(page)).toHaveText("2 of 3 settled");
  await expectHeldBack(page, "Merge", "Give the evidence of the creditor's consent first.");
  await expect(page.getByLabel("Evidence of the creditor's consent")).toBeFocused();

  await page.getByLabel("Evidence of the creditor's consent").fill("They chose the refund");
  await decide(page, "Merge");
  await expect(page.getByText(/^Approved by/)).toBeVisible();
  await expect(page.getByText("decided this first")).toBeHidden();
  expect((await api.get(`/reviews/${reviewId}`)).request.resolutions).toMatchObject([
    { value: 0.2, reason: "Safety first" },
    { drop: [{ as: "released" }], reason: "Safety first" },
  ]);
});

test("a third promise that joins an answered clash is asked about", async ({ page, api }) => {
  const { id, reviewId, safety } = await answeredMerge(api);
  await promise(api, safety, "voucher", "Send a voucher", { creditor: "customer/1042", subject: "order/7" });
  const { plan } = await api.get(`/reviews/${reviewId}`);
  const approval = { decision: "approve", basis: plan.basis, reason: "Fine", authority: { mint: [] } };
  expect((await api.send("POST", `/reviews/${reviewId}/decision`, approval)).body.code).toBe("still-blocked");

  await page.goto(`/reviews/${reviewId}?lineage=${id}`);
  await page.getByLabel("Continue as safety").check();
  await fate(page, "Refund 40 EUR", "Keep").check();
  await fate(page, "Send a replacement", "We broke").check();
  await expect(decision(page)).toContainText("Decide each promise about order/7 first.");
  await fate(page, "Send a voucher", "Keep").check();
  await decide(page, "Merge", "All three weighed");
  await expect(page.getByText(/^Approved by/)).toBeVisible();
});

test("a live merge goes on after a parent's handoff, and its record shows the dropped promise as dropped", async ({
  page,
  api,
}) => {
  const { id, safety, speed } = await divergedDesk(api);
  await command(api, safety, {
    type: "preference.assert",
    proposition: "limit",
    scope: "eu",
    value: "5",
    reason: "As text",
  });
  await page.goto(`/lineages/${id}/merge?parents=${safety},${speed}`);
  await page.getByLabel("Take 0.2 from safety").check();
  await fate(page, "Refund 40 EUR", "Keep").check();
  await fate(page, "Send a replacement", "We broke").check();
  await page.getByLabel("Continue as safety").check();
  await expect(tally(page)).toHaveText("3 of 3 settled");

  await api.post("/operations", {
    type: "handoff",
    parent: safety,
    child: { id: `${id}.next`, name: "next" },
    document: { scope_state: "" },
  });
  await decide(page, "Merge", "One desk");
  await expect(page.getByLabel("Continue as next")).toBeChecked();
  await expect(tally(page)).toHaveText("3 of 3 settled");
  await decide(page, "Merge");

  const fates = page.getByRole("list", { name: "What became of each thing" }).getByRole("listitem");
  await expect(fates.filter({ hasText: "Send a replacement" })).toHaveText(/Dropped$/);
  const result = page.getByRole("complementary", { name: "Result" });
  await expect(result).toContainText("Refund 40 EUR");
  await expect(result).toContainText('limit (eu): "5"');
  await expect(result).not.toContainText("Send a replacement");
});

test("the reason for sending something to review is on the review", async ({ page, api }) => {
  const id = await emptyDesk(api);
  await promise(api, id, "refund", "Refund 40 EUR");
  await page.goto(`/lineages/${id}/fork?parent=${id}`);
  await expect(tally(page)).toHaveText("1 of 1 undecided");
  await decide(page, "Send for review", "Billing should say who pays");
  await expect(page).toHaveURL(/\/reviews\//);
  await expect(page.getByText("Billing should say who pays")).toBeVisible();
});

test("a delegate form whose answer is lost ends at its one record, with only the scope that was typed", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api, { scopes: ["payments.*", "mail.send"] });
  await page.goto(`/lineages/${id}/delegate?parent=${id}`);
  await page.getByLabel("A narrower scope").fill("payments.refund");
  await page.getByLabel("mail.send").click();
  await expect(page.getByLabel("mail.send")).not.toBeChecked();
  await loseNextAnswer(page, "**/api/v1/operations");
  await decide(page, "Delegate");
  await expect(page.getByText(/^Recorded by/)).toBeVisible();
  const [, ...delegates] = await api.list(`/lineages/${id}/incarnations`);
  expect(delegates).toHaveLength(1);
  expect((await api.get(`/incarnations/${delegates[0].id}`)).authority.scopes).toEqual(["payments.refund"]);
});

test("Connect activates one agent, though the answer is lost and the person tries again", async ({ page, api }) => {
  const name = `Desk ${Date.now()}`;
  await page.goto("/connect?with=sdk");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("What it may do").fill("mail.send");
  await loseNextAnswer(page, "**/api/v1/operations");
  await page.getByRole("button", { name: "Activate" }).click();
  await expect(page.getByText("Stemma cannot be reached")).toBeVisible();
  await page.getByRole("button", { name: "Activate" }).click();
  await expect(page.getByText(`Waiting to hear from ${name}`)).toBeVisible();
  expect((await api.list("/lineages")).filter((lineage) => lineage.name === name)).toHaveLength(1);
});

test("a reset's record names its checkpoint, and the node says why it is quarantined", async ({ page, api }) => {
  const id = await emptyDesk(api);
  await command(api, id, { type: "effect.begin", key: "k", action: "payments.refund", target: "order/7" });
  const child = { id: `${id}.again`, name: "again" };
  await api.post("/operations", { type: "reset", parent: id, checkpoint: id, checkpointRef: "snapshot-12", child });
  await page.goto(`/lineages/${id}/reset?made=${child.id}`);
  await expect(page.getByText("Its memory went back to night shift. The runtime calls it snapshot-12.")).toBeVisible();
  await page.getByRole("link", { name: "Open in the explorer" }).click();
  await expect(page.getByText("Nobody knows whether payments.refund on order/7 happened.")).toBeVisible();
});
