import { expect, expectAccessible, test } from "./support";

const card = (page, name) => page.getByRole("application").getByRole("button", { name: new RegExp(`^${name},`) });

test("subagents come back to their delegator, one fan-out after another", async ({ page, api }) => {
  const main = `returns-${process.pid}`;
  const at = (minute) => `2026-03-02T13:${minute}:00.000Z`;
  const start = (name, minute) => ({
    type: "session",
    session: `${main}@${name}`,
    source: "test",
    name,
    at: at(minute),
    origin: { type: "delegate", session: main },
  });
  const end = (name, minute) => ({ type: "end", session: `${main}@${name}`, reason: "Done.", at: at(minute) });
  await api.post("/imports/observations", {
    observations: [
      { type: "session", session: main, source: "test", name: "Release", at: at(20) },
      ...[start("Survey", 24), start("Audit", 24), end("Audit", 27), end("Survey", 30)],
      ...[start("Draft", 40), end("Draft", 45)],
    ],
  });

  await page.goto(`/lineages/${main}`);
  await expect(card(page, "Survey")).toContainText("13:24 · 6 min");
  const left = async (name) => (await card(page, name).boundingBox()).x;
  expect(await left("Audit")).toBe(await left("Survey"));
  expect(await left("Draft")).toBeGreaterThan(await left("Survey"));

  await card(page, "Survey").click();
  await expect(page.getByRole("complementary", { name: "Details" })).toContainText("Returned to Release after 6 min.");
  await card(page, "Survey").press("ArrowRight");
  await expect(card(page, "Draft")).toBeFocused();
  await expectAccessible(page);
});
