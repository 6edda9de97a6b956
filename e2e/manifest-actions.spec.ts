import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support";
import { busyDesk, emptyDesk, owedBy } from "./support/desks";

async function open(page: Page, menu: string, item: string) {
  await page.getByRole("button", { name: menu }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function send(page: Page, fields: Record<string, string>) {
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.locator("[type=submit]").click();
}

async function act(page: Page, menu: string, item: string, fields: Record<string, string>) {
  await open(page, menu, item);
  await send(page, fields);
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("the manifest panel sends an incarnation's commands, and shows a refusal in place", async ({ page, api }) => {
  const id = await emptyDesk(api);
  await page.goto(`/lineages/${id}?node=${id}`);
  await act(page, "More actions", "Rename", { Name: "day shift" });
  await act(page, "More actions", "Add a promise", { "What is promised": "Call back", "Owed to": "customer/1" });
  await act(page, "More actions", "Assert a preference", { Preference: "retries", Value: "3", Reason: "enough" });
  await act(page, "More actions", "Revoke authority", { Reason: "a leak" });
  expect((await api.get(`/incarnations/${id}`)).authority.status).toBe("revoked");
  await act(page, "More actions", "Grant authority", { Scopes: "mail.send mail.read", Reason: "cleared" });

  await open(page, "More actions", "Narrow authority");
  await page.getByRole("dialog").getByLabel("mail.read").uncheck();
  await send(page, {});
  await open(page, "More actions", "Issue a credential");
  await page.getByRole("button", { name: "Issue credential" }).click();
  const credential = await page.getByRole("dialog").locator("code").innerText();
  expect((await api.as(credential).get("/whoami")).incarnationId).toBe(id);
  await page.getByRole("button", { name: "Done" }).click();

  await open(page, "More actions", "Retire");
  await send(page, { Reason: "shift over" });
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await expect(page.getByRole("dialog").getByLabel("Reason")).toHaveValue("shift over");
  await expectAccessible(page);
  expect(await api.get(`/incarnations/${id}`)).toMatchObject({
    name: "day shift",
    status: "active",
    commitments: [{ terms: "Call back" }],
    preferences: [{ proposition: "retries", value: 3 }],
    authority: { status: "active", scopes: ["mail.send"] },
  });
});

test("a commitment is discharged, released or reassigned from the manifest panel", async ({ page, api }) => {
  const id = await busyDesk(api);
  await api.post("/operations", { type: "delegate", parent: id, child: { id: `${id}.clerk`, name: "clerk" } });
  await page.goto(`/lineages/${id}?node=${id}`);
  await act(page, "Actions for Refund 40 EUR", "We kept this promise", { "Evidence that it was kept": "paid" });
  await act(page, "Actions for Call back by Friday", "Release", { "Evidence of the creditor's consent": "by mail" });
  await act(page, "Actions for Keep the audit trail", "Reassign", { Reason: "the clerk keeps the books" });

  const commitments = await api.list(`/lineages/${id}/commitments`);
  expect(commitments.map(({ status }) => status)).toEqual(["discharged", "released", "active"]);
  expect(await owedBy(api, `${id}.clerk`)).toEqual(["audit"]);
});
