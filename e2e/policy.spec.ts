import { expect, expectAccessible, signIn, test } from "./support";
import { busyDesk } from "./support/desks";

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const upload = (page, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name: "policy.json", mimeType: "application/json", buffer });

test("a draft shows what it would decide, survives a reload, and is published as a new version", async ({
  page,
  api,
}) => {
  const id = await busyDesk(api);
  await page.goto(`/lineages/${id}?tab=policy`);
  const refund = page.getByRole("listitem").filter({ hasText: "Refund 40 EUR" });
  await expect(refund).toContainText("Needs an owner");

  await page.getByRole("button", { name: "Add a fork rule" }).click();
  const rule = page.getByRole("group", { name: "fork rule 2" });
  await rule.getByLabel("Subject").fill("order/*");
  await rule.getByLabel("The promise").selectOption("assigned");
  await expect(page.getByRole("button", { name: "Publish version 2" })).toBeDisabled();
  await rule.getByLabel("The child's role").fill("billing");
  await page.reload();
  await expect(refund).toContainText("Goes to the child with the role billing");
  await expect(page.getByText("1 decision changes for 1 live branch.")).toBeVisible();
  await expect(page.getByRole("group", { name: "Changes" })).toContainText(/Added:\s+"role": "billing"/);
  await expectAccessible(page);
  expect((await api.get(`/lineages/${id}`)).policyVersion).toBe(1);

  await page.getByRole("button", { name: "Publish version 2" }).click();
  await expect(page.getByRole("heading", { name: "Policy, version 2" })).toBeVisible();
  expect((await api.list(`/lineages/${id}/policy`))[1].policy.forkRules).toEqual([
    { creditor: "auditors", rule: "service" },
    { subject: "order/*", rule: "assigned", role: "billing" },
  ]);

  await page.getByText("Version 1", { exact: true }).click();
  await page.getByRole("button", { name: "Start a draft from this version" }).click();
  await expect(refund).toContainText(/billing.*Needs an owner/);
});

test("a viewer can try an untidy file, is told what is wrong with a bad one, and cannot publish", async ({
  page,
  api,
  server,
}) => {
  const id = await busyDesk(api);
  await signIn(page, server, (await api.post("/tokens", { name: "audit desk", role: "viewer" })).token);
  await page.goto(`/lineages/${id}?tab=policy`);
  await page.getByRole("tab", { name: "JSON or file" }).click();

  await upload(page, utf16('{\n"forkRules": [{ "rule": "prohibited" }]\n}'));
  await expect(page.getByText("3 decisions change")).toBeVisible();
  await expect(page.getByRole("button", { name: "Publish version 2" })).toBeDisabled();

  await upload(page, Buffer.from('{\n"forkRules": [{ "rule"'));
  await expect(page.getByText("policy.json, line 2: the document is cut off")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Policy" })).toHaveValue(/prohibited/);

  await page.getByRole("textbox", { name: "Policy" }).fill('{ "forkRule": [] }');
  await expect(page.getByText("'forkRule' is not a known field")).toBeVisible();
  await expectAccessible(page);
});
