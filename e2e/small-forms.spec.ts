import type { Page } from "@playwright/test";
import { type Api, expect, expectAccessible, test } from "./support";
import { busyDesk, command, emptyDesk } from "./support/desks";
import { decide, preview } from "./support/forms";

async function recordedChild(page: Page, api: Api, lineage: string) {
  await expect(page.getByText(/^Recorded by/)).toBeVisible();
  return api.get(`/incarnations/${(await api.list(`/lineages/${lineage}/incarnations`)).at(-1).id}`);
}

test("the reset form lists what the restored agent will not remember", async ({ page, api }) => {
  const id = await emptyDesk(api);
  const mail = (target: string) =>
    command(api, id, { type: "effect.record", key: target, action: "mail.send", target });
  await mail("before");
  await api.post("/operations", {
    type: "copy",
    parent: id,
    mode: "backup",
    child: { id: `${id}.saved`, name: "saved" },
  });
  await mail("after");
  await command(api, id, { type: "effect.begin", key: "pay", action: "payments.refund", target: "order/7" });

  await page.goto(`/lineages/${id}/reset?parent=${id}`);
  await expect(page.getByText("mail.send on before")).toBeVisible();
  await page.getByLabel("Checkpoint").selectOption(`${id}.saved`);
  await expect(page.getByText("mail.send on before")).toBeHidden();
  await expect(page.getByText("mail.send on after")).toBeVisible();
  await expect(preview(page).getByRole("article")).toContainText("Quarantined");
  await expectAccessible(page);
  await decide(page, "Reset");
  expect(await recordedChild(page, api, id)).toMatchObject({ checkpoint: `${id}.saved`, status: "quarantined" });
});

test("the copy form warns that a replica without a sequencer is a fork", async ({ page, api }) => {
  const id = await busyDesk(api);
  await page.goto(`/lineages/${id}/copy?parent=${id}`);
  await page.getByLabel("A replica").check();
  await expect(page.getByText("This would be a fork")).toBeVisible();
  await page.getByLabel("Sequencer").fill("queue");
  await decide(page, "Copy");
  expect(await recordedChild(page, api, id)).toMatchObject({ operation: "copy", principal: id, sequencer: "queue" });
});

test("the delegate form shows the compiler's refusal of a wider scope", async ({ page, api }) => {
  const id = await emptyDesk(api, { scopes: ["mail.*"] });
  await page.goto(`/lineages/${id}/delegate?parent=${id}`);
  await page.getByLabel("A narrower scope").fill("mail.send payments.refund");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("payments.refund");
  await page.getByLabel("payments.refund").click();
  await expect(page.getByLabel("mail.*")).not.toBeChecked();
  await decide(page, "Delegate");
  expect((await recordedChild(page, api, id)).authority.scopes).toEqual(["mail.send"]);
});

test("the handoff form reports on the identity's constraints", async ({ page, api }) => {
  const constraints = [{ id: "limit", text: "Never refund over 100 EUR" }];
  const id = await emptyDesk(api, { identity: { text: "You are the refunds desk.", author: "support", constraints } });
  await page.goto(`/lineages/${id}/handoff?parent=${id}`);
  await page.getByLabel("Where the work stands").fill("Two tickets are left");
  await page.getByLabel("Decisions in force").fill("Refund first\n\nThen write");
  await page.getByLabel("Upheld").check();
  await expectAccessible(page);
  await decide(page, "Hand off");
  expect((await recordedChild(page, api, id)).handoff).toMatchObject({
    identity_block: "You are the refunds desk.",
    scope_state: "Two tickets are left",
    active_decisions: ["Refund first", "Then write"],
    constraint_compliance_log: [{ constraint: "limit", result: "upheld" }],
  });
});
