import { type Identity, Stemma } from "../lib/client";
import { expect, expectAccessible, type Server, test } from "./support";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const identity = {
  text: "  You are the <b>refunds</b> desk.\r\n\tBe brief.\r\n",
  author: "Support",
  constraints: [
    { id: "cap", text: "Refund at most 500 EUR" },
    { id: "dates", text: "Never promise a date" },
  ],
};

const activate = (server: Server, identity?: Identity) =>
  new Stemma(server).activate({ child: { name: "Monday" }, sponsor: "Support", scopes: [], identity });

const violation = { constraint: "cap", result: "violated", evidence: "Refunded 700 EUR" } as const;

test("a revision changes only what was typed, and shows as a diff", async ({ page, server, api }) => {
  const { id } = await activate(server, identity);
  await page.goto(`/lineages/${id}?tab=identity`);
  await page.getByRole("button", { name: "Revise" }).click();
  await expect(page.getByRole("button", { name: "Publish" })).toHaveAttribute("aria-disabled", "true");

  await page.getByLabel("Instructions", { exact: true }).press("Control+End");
  await page.keyboard.type("Be kind.\n");
  await page.getByLabel("Wording of constraint 1").fill("Refund at most 200 EUR");
  await expect(page.getByRole("group", { name: "Changes to the instructions" })).toContainText("Added: Be kind.");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Publish" }).click();

  await page.getByRole("tab", { name: "Changes from version 1" }).click();
  const changes = page.getByRole("group", { name: "Changes to the constraints" });
  await expect(changes).toContainText("Removed: [cap] Refund at most 500 EUR");
  expect((await api.list(`/lineages/${id}/identity`)).at(-1)).toMatchObject({
    text: `${identity.text}Be kind.\r\n`,
    constraints: [{ since: 2 }, { since: 1 }],
  });

  await page.getByLabel("Version", { exact: true }).selectOption("1");
  await expect(page.getByRole("list", { name: "Constraints" })).toContainText("500 EUR");
  await expectAccessible(page);
});

test("a first identity can be written, and a rival version is shown before it is replaced", async ({
  page,
  server,
  api,
}) => {
  const { id } = await activate(server);
  await page.goto(`/lineages/${id}?tab=identity`);
  await page.getByRole("button", { name: "Write the identity" }).click();
  await page.getByLabel("Instructions", { exact: true }).fill("Mine.");
  await page.getByRole("button", { name: "Add a constraint" }).click();
  await page.getByLabel("Id of constraint 1").fill("cap");
  await page.getByLabel("Wording of constraint 1").fill("At most 500 EUR");

  // The rival is published between the click and the check, so that no live update can announce it first.
  await page.route(
    /\/identity\?order=desc/,
    (route) => api.post(`/lineages/${id}/identity`, identity).then(() => route.continue()),
    { times: 1 },
  );
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("published version 1 while you were writing")).toBeVisible();
  expect(await api.list(`/lineages/${id}/identity`)).toHaveLength(1);

  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("button", { name: "Revise" })).toBeVisible();
  expect((await api.list(`/lineages/${id}/identity`)).at(-1)).toMatchObject({ version: 2, text: "Mine." });
});

test("the grid shows what each session was told and what it reported", async ({ page, server }) => {
  const monday = await activate(server, identity);
  await monday.preamble();
  const document = { scope_state: "", constraint_compliance_log: [violation] };
  let agent = await monday.handoff({ child: { name: "Tuesday" }, document });
  for (let day = 3; day <= 8; day++) agent = await agent.reset({ child: { name: `Day ${day}` } });
  await agent.preamble();
  await new Stemma(server).reviseIdentity(monday.id, { ...identity, text: "You are the returns desk." });

  await page.goto(`/lineages/${monday.id}?tab=identity`);
  const cells = (name: string) => page.getByRole("row", { name }).getByRole("cell");
  await expect(cells("Preamble received").first()).toHaveText("Version 1, not 2");
  await page.getByRole("button", { name: "Older" }).click();
  await expect(page.getByRole("columnheader").last()).toContainText("Monday");
  await expect(cells("Preamble received")).toHaveText(["Never received", "Version 1"]);
  await expect(cells("Refund at most")).toHaveText(["Violated earlier", "Violated"]);
  await expect(cells("Never promise")).toHaveText(["Untested", "Untested"]);
  await page.getByRole("button", { name: "Violated", exact: true }).click();
  await expect(page.getByRole("dialog", { name: "The report" })).toContainText("Refunded 700 EUR");
  await expectAccessible(page);
});

test("the handoff document and the preamble can be copied", async ({ page, server }) => {
  const monday = await activate(server, identity);
  const next = await monday.handoff({
    document: {
      scope_state: "Order <1042> is next",
      constraint_compliance_log: [violation],
      active_decisions: ["No vouchers"],
    },
  });
  await page.goto(`/lineages/${monday.id}?node=${next.id}&part=handoff`);
  await expect(page.getByRole("definition").filter({ hasText: "Order <1042> is next" })).toBeVisible();
  await expectAccessible(page);

  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.getByRole("button", { name: "Copy the document" }).click();
  await expect.poll(clipboard).toBe(JSON.stringify((await next.manifest()).handoff, null, 2));
  await page.getByRole("button", { name: "Copy the preamble" }).click();
  await expect.poll(clipboard).toContain(identity.text);
  expect((await next.manifest()).preamble).toBeNull();
});
