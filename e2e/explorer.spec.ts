import { names } from "../lib/layout/testing/stories";
import { desk, pay, prefer, promise } from "../lib/service/graph/testing/desk";
import { expect, expectAccessible, signIn, test } from "./support";

const card = (page, name) => page.getByRole("application").getByRole("button", { name: new RegExp(`^${name},`) });
const panel = (page) => page.getByRole("complementary", { name: "Details" });
const litNames = (page) =>
  page.locator('[data-lit="true"]').evaluateAll((all) => all.map((one) => one.ariaLabel.split(",")[0]));
const places = (page) =>
  page
    .locator("[data-key]")
    .evaluateAll((all) =>
      Object.fromEntries(all.map((one) => [one.dataset.key, one.getBoundingClientRect().toJSON()])),
    );

/** root forks into safety and billing; billing is given a refund, and hands off to evening. */
async function refunds(api) {
  const lineage = await desk(api);
  await lineage.command("root", promise("c1", "Refund 40 EUR"));
  await lineage.command("root", prefer(0.5));
  const beforeFork = await lineage.seq();
  await lineage.fork(
    "root",
    ["safety", "billing"],
    [{ commitment: "c1", rule: "assigned", to: lineage.id("billing") }],
  );
  await lineage.command("safety", prefer(0.2));
  await lineage.handoff("billing", "evening");
  return { ...lineage, beforeFork };
}

test("a manifest says why a duty is there, and an edge what carried over", async ({ page, api }) => {
  const lineage = await refunds(api);
  await page.goto(lineage.path);
  await expect(card(page, "evening")).toHaveAccessibleName("evening, handoff, active, 1 promise");
  const before = await places(page);
  await card(page, "evening").click();
  await panel(page).getByRole("button", { name: "Why is this here?" }).click();
  await expect(panel(page).getByRole("list", { name: "How it came to be" }).getByRole("link")).toHaveText([
    "root",
    "billing",
    "evening",
  ]);
  expect(await places(page)).toEqual(before);
  await expectAccessible(page);

  const { x, y, height } = await card(page, "billing").boundingBox();
  await page.mouse.click(x - 12, y + height / 2);
  await expect(panel(page).getByRole("heading", { name: "Fork" })).toBeVisible();
  await expect(panel(page).getByRole("listitem").filter({ hasText: "Refund 40 EUR" })).toContainText("Assigned");
  await expect(panel(page).getByRole("term")).toHaveCount(5);
  await expectAccessible(page);
});

test("a lineage can be browsed by keyboard alone", async ({ page, api }) => {
  const lineage = await refunds(api);
  await page.goto(lineage.path);
  await expect(card(page, "root")).toBeVisible();
  await page.getByRole("tab", { name: "Graph" }).focus();
  await page.keyboard.press("Tab");
  await expect(card(page, "root")).toBeFocused();

  for (const [key, name] of [
    ["ArrowRight", "safety"],
    ["ArrowDown", "billing"],
    ["ArrowRight", "evening"],
    ["Home", "root"],
    ["End", "evening"],
  ]) {
    await page.keyboard.press(key);
    await expect(card(page, name)).toBeFocused();
    await expect(panel(page).getByRole("heading", { name })).toBeVisible();
  }

  await page.keyboard.press("Shift+ArrowUp");
  await expect(card(page, "safety")).toBeFocused();
  await page.keyboard.press("Shift+Enter");
  await expect(panel(page)).toContainText("against their common ancestor root");
  await expect(panel(page).getByRole("listitem").filter({ hasText: "risk" }).getByRole("definition")).toHaveText([
    "0.5",
    "0.5",
    "0.2 (changed)",
  ]);
  await expect(panel(page).getByRole("link", { name: "Merge these" })).toHaveAttribute(
    "href",
    /merge\?parents=.*evening.*safety$/,
  );
  await expectAccessible(page);
});

test("a trace, a focus and the slider show in the graph, and a link restores them", async ({ page, api }) => {
  const lineage = await refunds(api);
  await page.goto(`${lineage.path}?node=${lineage.id("billing")}`);
  await panel(page).getByRole("button", { name: "Descendants" }).click();
  await expect.poll(() => litNames(page)).toEqual(["billing", "evening"]);

  await page.getByRole("button", { name: "Trace" }).first().click();
  await page.getByRole("option", { name: /Refund 40 EUR/ }).click();
  await expect.poll(() => litNames(page)).toEqual(["root", "billing", "evening"]);
  await expectAccessible(page);

  await page.getByRole("slider", { name: "As of" }).fill(String(lineage.beforeFork));
  await expect(card(page, "billing")).toHaveCount(0);
  await card(page, "root").click();
  await page.getByRole("button", { name: "Zoom out" }).click();
  await expect(page).toHaveURL(/at=[^&]*0\.\d+(&|$)/);
  const before = await card(page, "root").boundingBox();

  await page.reload();
  await expect(card(page, "root")).toHaveAccessibleName("root, activate, active, 1 promise");
  await expect(panel(page)).toContainText("Refund 40 EUR");
  await expect(page.getByText("Tracing: Refund 40 EUR")).toBeVisible();
  const after = await card(page, "root").boundingBox();
  expect(Math.hypot(after.x - before.x, after.y - before.y, after.width - before.width)).toBeLessThan(5);
});

test("a write to another server arrives live, and moves nothing", async ({ page, server, startServer }) => {
  const lineage = await refunds((await startServer({ store: server.store })).api);
  await page.goto(lineage.path);
  await expect(card(page, "evening")).toBeVisible();
  const before = await places(page);

  await lineage.delegate("safety", "lookup");
  const { reviewId } = await lineage.merge(["safety", "lookup"], "joined", {});
  await expect(card(page, "Flagged merge")).toBeAttached();
  expect(await places(page)).toMatchObject(before);

  await card(page, "Flagged merge").press("Enter");
  await expect(page).toHaveURL(new RegExp(`/reviews/${reviewId}`));
});

test("runs and fans fold, and search finds what is inside them", async ({ page, api }) => {
  const lineage = await desk(api);
  await lineage.handoff("root", ...names("shift", 16));
  await lineage.fork("shift15", names("desk", 14));
  await page.goto(`${lineage.path}?direction=right`);
  await page.getByRole("button", { name: "Fit to the screen" }).click();
  await card(page, "9 more branches").click();
  await expect(card(page, "desk6")).toBeAttached();
  await expect(card(page, "13 handoffs")).toBeVisible();

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("shift7");
  await expect(page.getByRole("option", { name: /shift7/ }).first()).toHaveAttribute("aria-selected", "true");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(card(page, "shift7")).toBeInViewport();
  await card(page, "6 handoffs").first().press("Enter");
  await expect(card(page, "shift1")).toBeFocused();
  await expect(page).toHaveURL(/open=2-7/);
});

test("search leads from a commit to the incarnation that made it", async ({ page, api }) => {
  const lineage = await refunds(api);
  const sha = `${Date.now().toString(16)}c0ffee`.padEnd(40, "0");
  await lineage.command("safety", {
    type: "effect.record",
    key: "commit",
    action: "git.commit",
    target: "Fix the total",
    refs: [sha],
  });
  await page.goto("/settings");
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("combobox", { name: "Search and commands" }).fill(sha.slice(0, 12));
  await page.getByRole("option", { name: /Fix the total/ }).click();
  await expect(panel(page).getByRole("heading", { name: "Fix the total" })).toBeVisible();
  await expect(panel(page)).toContainText("By safety");
});

test("panning a deep lineage loads the rest, and keeps few cards in the page", async ({ page, api }) => {
  const lineage = await desk(api);
  await lineage.handoff("root", ...names("h", 90));
  await page.goto(`${lineage.path}?node=${lineage.id("root")}&open=all&direction=down`);
  await card(page, "root").hover();
  await expect(async () => {
    await page.mouse.wheel(0, 500);
    await expect(card(page, "h89")).toBeAttached({ timeout: 300 });
  }).toPass({ intervals: [0] });
  expect(await page.locator("[data-key]").count()).toBeLessThan(25);

  await page.mouse.wheel(4000, 0);
  await page.getByRole("button", { name: "Back to the graph" }).click();
  await expect(page.getByRole("button", { name: "Back to the graph" })).toHaveCount(0);

  for (let step = 0; step < 4; step++) await page.getByRole("button", { name: "Zoom out" }).click();
  await expect(page.getByTestId("far-view")).toBeVisible();
});

test("the tabs list what the graph shows", async ({ page, api }) => {
  const lineage = await refunds(api);
  await lineage.command("evening", pay("k1"));
  await page.goto(`${lineage.path}?tab=commitments`);
  await expect(page.getByRole("cell", { name: "Refund 40 EUR" }).first()).toBeVisible();
  for (const [tab, row] of [
    ["Table", /evening.*Handoff.*billing/],
    ["Promises", /Refund 40 EUR.*billing/],
    ["Acts", /order k1.*Unconfirmed/],
    ["Log", /Fork: safety and billing/],
  ] as const) {
    await page.getByRole("tab", { name: tab }).click();
    await expect(page.getByRole("row").filter({ hasText: row })).toBeVisible();
    await expectAccessible(page);
  }
});

test("a link that names nobody still opens the lineage, and says so", async ({ page, api }) => {
  await page.goto(`${(await refunds(api)).path}?node=nobody&asOf=soon&at=,,`);
  await expect(page.getByText("this lineage has no incarnation 'nobody'")).toBeVisible();
  await expect(card(page, "root")).toBeVisible();
});

test("a viewer can browse the demo in the dark on a phone", async ({ page, api, server }) => {
  await signIn(page, server, (await api.post("/tokens", { name: "Audit desk", role: "viewer" })).token);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/lineages/demo-refunds-desk");
  await expect(page.locator("[data-key]").first()).toBeAttached();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});
