import fc from "fast-check";
import { expect, test } from "./support";
import { command, emptyDesk, promise } from "./support/desks";
import { decide, dutyChoice, tally } from "./support/forms";

// Over generated lineages: what a form shows is what it sends and what its record shows, and each panel agrees with the API.

const MOVES = ["promise", "promise", "prefer", "act", "keep", "handoff", "delegate", "backup"];
const VALUES = [
  [5, "5"],
  ["5", '"5"'],
  [true, "true"],
  ["calm", "calm"],
  [{ up: 1 }, '{"up":1}'],
];

const lineages = fc.sample(
  fc.record({
    moves: fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat()), { minLength: 14, maxLength: 14 }),
    picks: fc.array(fc.nat(), { minLength: 20, maxLength: 20 }),
  }),
  { seed: 12, numRuns: 3 },
);

async function grow(api, moves) {
  const id = await emptyDesk(api);
  const live = [id];
  await promise(api, id, "first", "The first promise");
  await promise(api, id, "second", "The second promise");
  for (const [n, [move, pick]] of moves.entries()) {
    const at = pick % live.length;
    const [parent, child] = [live[at], { id: `${id}.${n}`, name: `node ${n}` }];
    const owed = (await api.get(`/incarnations/${parent}`)).commitments.slice(2);
    if (move === "promise") await promise(api, parent, `p${n}`, `Promise ${n} of many`);
    if (move === "keep" && owed[0])
      await command(api, parent, { type: "commitment.discharge", id: owed[0].id, evidence: "Done" });
    if (move === "act")
      await command(api, parent, { type: "effect.record", key: `k${n}`, action: "mail.send", target: `letter ${n}` });
    if (move === "prefer")
      await command(api, parent, {
        type: "preference.assert",
        proposition: `topic ${n}`,
        value: VALUES[pick % VALUES.length][0],
        reason: "So",
      });
    if (move === "backup") await api.post("/operations", { type: "copy", mode: "backup", parent, child });
    if (move === "delegate")
      live.push((await api.post("/operations", { type: "delegate", parent, child })).plan.children[0].id);
    if (move === "handoff")
      live[at] = (
        await api.post("/operations", { type: "handoff", parent, child, document: { scope_state: "" } })
      ).plan.children[0].id;
  }
  return { id, parent: live[0] };
}

async function expectPanelToAgree(page, api, { id, name, status }) {
  const panel = page.getByRole("complementary", { name: "Details" });
  const titles = (within = panel.getByRole("tabpanel")) => within.getByRole("listitem").locator("> div:first-child");
  const open = (part) => panel.getByRole("tab", { name: part }).click();
  const { commitments, preferences, effects, authority } = await api.get(`/incarnations/${id}`);
  await page
    .getByRole("table")
    .getByRole("row")
    .getByRole("cell")
    .filter({ hasText: new RegExp(`^${name}$`) })
    .first()
    .getByRole("link")
    .click();
  await expect(panel.getByRole("heading", { name, exact: true })).toBeVisible();

  await open("Owes");
  await expect(titles()).toHaveText(status === "passive" ? [] : commitments.map(({ terms }) => terms));
  await open("Prefers");
  const shown = (value) => VALUES.find(([one]) => JSON.stringify(one) === JSON.stringify(value))[1];
  await expect(titles()).toHaveText(preferences.map(({ proposition, value }) => `${proposition}: ${shown(value)}`));
  await open("May");
  await expect(titles()).toHaveText(authority.status === "none" ? [] : [authority.scopes.join("")]);
  await open("Did");
  const own = effects.filter(({ incarnationId }) => incarnationId === id).reverse();
  const region = panel.getByRole("region", { name: "Its own acts" });
  await expect(region.getByRole("heading")).toHaveText(`Its own acts ${own.length}`);
  await expect(titles(region)).toHaveText(own.map(({ target }) => target));
}

for (const [run, { moves, picks }] of lineages.entries()) {
  test(`the form, its record and the panels agree with the API, in generated lineage ${run}`, async ({ page, api }) => {
    const { id, parent } = await grow(api, moves);
    const { name, commitments } = await api.get(`/incarnations/${parent}`);
    const columns = [`${name} A`, `${name} B`, "Shared", "Outside the agents"];
    const chosen = commitments.map(({ id: commitment, terms }, n) => ({
      commitment,
      terms,
      column: picks[n] % columns.length,
    }));

    await page.goto(`/lineages/${id}/fork?parent=${parent}`);
    for (const { terms, column } of chosen) await dutyChoice(page, terms, columns[column]).check();
    await expect(tally(page)).toHaveText(`${chosen.length} of ${chosen.length} decided`);
    const sending = page.waitForRequest("**/api/v1/operations");
    await decide(page, "Fork");
    const { rules, children } = (await sending).postDataJSON();
    expect(rules).toEqual(
      chosen.map(({ commitment, column }) =>
        column < 2
          ? { commitment, rule: "assigned", to: children[column].id }
          : { commitment, rule: column === 2 ? "shared" : "service" },
      ),
    );

    const owes = page.getByRole("complementary", { name: "Result" }).locator("h4:text-is('Owes') ~ ul");
    await expect(owes).toHaveCount(2);
    for (const more of (await page.getByRole("button", { name: /^and \d+ more$/ }).all()).reverse()) await more.click();
    for (const child of [0, 1]) {
      const theirs = chosen.filter(({ column }) => column === child || column > 1);
      await expect(owes.nth(child).getByRole("listitem")).toHaveText(
        theirs.map(({ terms, column }) => (column > 1 ? `${terms} ${columns[column]}` : terms)),
      );
    }

    await page.goto(`/lineages/${id}?tab=table`);
    for (const incarnation of await api.list(`/lineages/${id}/incarnations`))
      await expectPanelToAgree(page, api, incarnation);
  });
}
