import { expect, expectAccessible, test } from "./support";
import { command, emptyDesk, promise } from "./support/desks";
import { expectNoSidewaysScroll } from "./support/forms";

const panel = (page) => page.getByRole("complementary", { name: "Details" });
const card = (page, name) => page.getByRole("application").getByRole("button", { name: new RegExp(`^${name},`) });
const acts = (page, title) => panel(page).getByRole("region", { name: title });
const act = (api, id, key) =>
  command(api, id, { type: "effect.record", key, action: "mail.send", target: `letter ${key}` });

async function operate(api, type, parent, name, more = {}) {
  const child = { id: `${parent.split(".")[0]}.${name}`, name };
  await api.post("/operations", {
    type,
    parent,
    child,
    ...(type === "handoff" && { document: { scope_state: "" } }),
    ...more,
  });
  return child.id;
}

test("every act can be reached, a subagent's own are apart, and a comparison has only true differences", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api);
  for (let n = 0; n < 55; n++) await act(api, id, `early ${n}`);
  const helper = await operate(api, "delegate", id, "helper");
  await act(api, helper, "of the helper");
  for (let n = 0; n < 3; n++) await act(api, id, `late ${n}`);

  await page.goto(`/lineages/${id}?node=${helper}&part=did`);
  await expect(acts(page, "Its own acts").getByRole("listitem")).toHaveText([/letter of the helper/]);
  await expect(acts(page, "Inherited").getByRole("heading")).toHaveText("Inherited 55");
  for (const shown of [25, 50])
    await panel(page)
      .getByRole("button", { name: `${shown} of 55 shown` })
      .click();
  await expect(acts(page, "Inherited").getByRole("listitem").last()).toContainText("letter early 0");

  await card(page, "night shift").click({ modifiers: ["Shift"] });
  await expect(acts(page, "Acts that only helper has").getByRole("listitem")).toHaveCount(1);
  await expect(acts(page, "Acts that only night shift has").getByRole("listitem")).toHaveText([
    /late 2/,
    /late 1/,
    /late 0/,
  ]);
  await expectAccessible(page);
});

test("the lists name who owes and who settled, follow the slider, and keep their columns on a phone", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api);
  await promise(api, id, "refund", "Refund 40 EUR");
  await promise(api, id, "call", "Call back");
  const morning = await operate(api, "handoff", id, "morning");
  const { commitment } = await command(api, morning, { type: "commitment.discharge", id: "refund", evidence: "Paid" });
  const evening = await operate(api, "handoff", morning, "evening");
  const backup = await operate(api, "copy", evening, "backup", { mode: "backup" });
  const row = (terms) => page.getByRole("row").filter({ hasText: terms });

  await page.goto(`/lineages/${id}?node=${backup}`);
  await expect(panel(page)).toContainText(
    "A copy at rest owes nothing. What its branch has promised is owed by evening.",
  );
  await page.getByRole("tab", { name: "Promises" }).click();
  await expect(row("Call back").getByRole("link")).toHaveText("evening");
  await expect(row("Refund 40 EUR")).toContainText("Kept by morning");
  await page.getByRole("slider").fill(String(commitment.cause.seq - 1));
  await expect(row("Refund 40 EUR")).toContainText("morningOwed");
  await page.getByRole("button", { name: "Leave the past" }).click();

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(row("Refund 40 EUR").getByText("Kept", { exact: true })).toBeInViewport({ ratio: 1 });
  await expectNoSidewaysScroll(page);
  await row("Refund 40 EUR").getByRole("button", { name: "Trace" }).click();
  await expect(panel(page).getByRole("list", { name: "How it came to be" }).getByRole("link")).toHaveText([
    "night shift",
    "morning",
  ]);
});

test("a link to a trace and a comparison in the past opens the same view, with no error", async ({ page, api }) => {
  const id = await emptyDesk(api);
  const { seq } = await api.get(`/lineages/${id}`);
  const [a, b] = [await operate(api, "delegate", id, "one"), await operate(api, "delegate", id, "other")];
  await promise(api, a, "refund", "Refund 40 EUR");
  await page.goto(`/lineages/${id}?node=${a}`);
  await panel(page).getByRole("button", { name: "Trace" }).click();
  await card(page, "other").click({ modifiers: ["Shift"] });
  await page.getByRole("slider").fill(String(seq + 1));
  await expect(card(page, "other")).toBeHidden();
  await page.getByRole("application").hover({ position: { x: 20, y: 200 } });
  await page.mouse.wheel(30, 30);
  await expect(page).toHaveURL(new RegExp(`(?=.*with=${b})(?=.*asOf=)(?=.*at=)(?=.*direction=)`));

  async function view() {
    await expect(panel(page)).toContainText(`One of them began after event ${seq + 1}`);
    await expect(page.getByText("Tracing: Refund 40 EUR")).toBeVisible();
    await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
    const { x, y } = await card(page, "night shift").boundingBox();
    return [x, y];
  }
  await page.waitForTimeout(500);
  const before = await view();
  await page.goto(page.url());
  expect(await view()).toEqual(before.map((position) => expect.closeTo(position, -0.5)));
});

test("search opens a promise by its terms without accents, and brings its trace into sight, as it does new nodes", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api);
  await promise(api, id, "cake", "Send the crème brûlée");
  await command(api, id, { type: "commitment.discharge", id: "cake", evidence: "Delivered" });
  let last = id;
  for (let n = 0; n < 24; n++) last = await operate(api, "delegate", last, `step${n}`);
  await page.goto(`/lineages/${id}`);
  await expect(card(page, "step23")).toBeInViewport();

  await page.getByRole("button", { name: "Search this lineage" }).click();
  await page.keyboard.type("creme bru");
  await page.getByRole("option", { name: "Send the crème brûlée" }).click();
  await expect(panel(page).getByRole("heading", { name: "Send the crème brûlée" })).toBeVisible();
  await expect(panel(page)).toContainText("Kept");
  await expect(card(page, "night shift")).toBeInViewport();
  expect(await api.get(`/lineages/${id}/export?format=mermaid&trace=commitment:cake`)).toMatch(/class n1,[n\d,]+ dim/);

  await operate(api, "delegate", last, "newcomer");
  await page.getByRole("button", { name: "Show 1 new incarnation" }).click();
  await expect(card(page, "newcomer")).toBeInViewport();
});

test("a small graph opens whole and in the middle, whatever is selected", async ({ page, api }) => {
  const id = await emptyDesk(api);
  const last = await operate(api, "handoff", await operate(api, "handoff", id, "second"), "third");
  await page.goto(`/lineages/${id}?node=${last}`);
  const middle = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await expect(card(page, "second")).toBeVisible();
  const centre = await middle(page.getByRole("application"));
  expect(await middle(card(page, "second"))).toEqual(centre.map((position) => expect.closeTo(position, -1)));
});

test("a cut list gives its total, a traced promise comes into sight, and a time past the log's end is now", async ({
  page,
  api,
}) => {
  const id = await emptyDesk(api);
  for (let n = 0; n < 52; n++) await promise(api, id, `p${n}`, `Promise ${n}`, { creditor: id });
  await page.goto(`/lineages/${id}?tab=commitments&asOf=99999`);
  await expect(page.getByText("1 to 50 of 52")).toBeVisible();
  await expect(page.getByText("As it was at event")).toBeHidden();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByText("51 to 52 of 52")).toBeVisible();
  await page.goto(`/commitments?q=${id}`);
  await expect(page.getByText("50 of 52")).toBeVisible();
  await page.goto(`/lineages/${id}?node=${id}&trace=commitment:p40`);
  await expect(panel(page).getByText("Promise 40", { exact: true })).toBeInViewport();
});
