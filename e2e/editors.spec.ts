import { expect, test } from "./support";
import { command, divergedDesk, emptyDesk } from "./support/desks";

const constraints = [
  { id: "cap", text: "Refund at most 500" },
  { id: "tone", text: "Be polite" },
];
const identity = { text: "Be careful.", author: "risk desk", constraints };

test("an identity's draft outlasts leaving, and a running session's report counts only for the wording it had", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api, { identity });
  await command(api, id, { type: "preamble.deliver" });
  await page.goto(`/lineages/${id}?tab=identity`);
  await page.getByRole("button", { name: "Revise" }).click();
  await page.getByLabel("Instructions", { exact: true }).fill("Be very careful.");
  await page.getByRole("link", { name: "Overview" }).first().click();
  await expect(page).toHaveURL("/");
  await page.goBack();
  await expect(page.getByLabel("Instructions", { exact: true })).toHaveValue("Be very careful.");
  await page.getByRole("button", { name: "Discard the draft" }).click();

  await api.post(`/lineages/${id}/identity`, { ...identity, constraints: [{ id: "cap", text: "Refund at most 50" }] });
  const log = constraints.map(({ id: constraint }) => ({ constraint, result: "upheld" }));
  const document = { scope_state: "", constraint_compliance_log: log };
  await api.post("/operations", { type: "handoff", parent: id, child: { name: "next" }, document });
  await page.reload();
  await expect(page.getByRole("row").filter({ hasText: "Refund at most 50" }).getByRole("cell")).toHaveText([
    "Untested",
    "Untested",
  ]);
});

test("a policy's preview has clashing promises and a clean average, and stray spaces are not published", async ({
  page,
  api,
}) => {
  const { id, speed } = await divergedDesk(api);
  await command(api, speed, {
    type: "preference.assert",
    proposition: "risk tolerance",
    value: 0.7,
    reason: "A little less",
  });
  await page.goto(`/lineages/${id}?tab=policy`);
  await expect(page.getByText("Promises clash on order/7")).toBeVisible();
  await page.getByRole("button", { name: /Add.*preference rule/ }).click();
  await page.getByLabel("Proposition").fill(" risk tolerance ");
  await page.getByLabel("The value to keep").selectOption("average");
  await page.getByLabel("Actions that may be repeated").fill("mail.send,");
  await page.getByLabel("Nobody may approve their own request").click();
  await expect(page.getByText("0.45, by the rule average")).toBeVisible();
  await page.getByRole("button", { name: "Publish version 2" }).click();
  await expect(page.getByText("Published version 2")).toBeVisible();
  expect((await api.list(`/lineages/${id}/policy`))[1].policy).toEqual({
    preferenceRules: [{ proposition: "risk tolerance", rule: "average" }],
    repeatable: ["mail.send"],
    separateApprover: true,
  });
});

test("the analyser says what it did not understand, and never that nothing was lost", async ({ page }) => {
  await page.goto("/analyse");
  const parents = [{ commitments: [{ id: "c1", status: "Active" }] }];
  const document = { operation: "fork", parents, children: [{ commitments: [] }], policy: { forkCommitments: true } };
  await page.getByLabel("Document", { exact: true }).fill(JSON.stringify(document));
  await expect(page.getByRole("list", { name: "Warnings" }).getByRole("listitem")).toHaveText([/'Active'/, /is true/]);
  await expect(page.getByText("nothing lost")).toBeHidden();
});

test("a new token stays on show through a stray click and Escape", async ({ page }) => {
  await page.goto("/settings");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill("Stray");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Copy the token now");
  await page.mouse.click(5, 5);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Done" }).click();
});

test.describe("for a person", () => {
  test.use({ signedIn: false });

  test("a changed role reaches the page that is open", async ({ page, api, server }) => {
    const email = `desk-${Date.now()}@example.test`;
    const { link } = await api.post("/invitations", { email, role: "viewer" });
    const invitation = new URL(link).hash.slice(1);
    await page.request.post(`${server.url}/api/v1/invitations/accept`, {
      data: { invitation, name: "Day desk", password: "a long enough password" },
    });
    await page.goto(`/lineages/${await emptyDesk(api)}?tab=identity`);
    const write = page.getByRole("button", { name: "Write the identity" });
    await expect(write).toBeDisabled();
    const { id } = (await api.list("/people")).find((person) => person.email === email);
    await api.send("PATCH", `/people/${id}`, { role: "admin" });
    await page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await expect(write).toBeEnabled();
  });
});

test("a checkbox takes the first click on its page", async ({ page, api }) => {
  await page.goto(`/lineages/${await emptyDesk(api)}?tab=policy`);
  await page.getByLabel("Nobody may approve their own request").click();
  await expect(page.getByLabel("Nobody may approve their own request")).toBeChecked();
});
