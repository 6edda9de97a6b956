import { filesOf, Script, twoAtOneFile } from "../lib/importers/claude-code/testing/script";
import { observe } from "../lib/importers/testing/read";
import { expect, expectAccessible, test } from "./support";

const send = (api, observations) => api.post("/imports/observations", { observations });
const panel = (page) => page.getByRole("complementary", { name: "Details" });
const section = (page, name) => panel(page).getByRole("region", { name });

test("a linked lineage is drawn as a card that leads there, and back", async ({ page, api }) => {
  const [parent, child] = [crypto.randomUUID(), crypto.randomUUID()];
  const session = (id, name, origin) => ({ type: "session", session: id, source: "test", name, origin });
  await send(api, [session(parent, "Fix the cart"), session(child, "Try rounding")]);
  await send(api, [session(child, "Try rounding", { type: "fork", session: parent })]);
  const stub = (name) => page.getByRole("application").getByRole("link", { name });

  await page.goto(`/lineages/${child}`);
  await expect(page.getByRole("link", { name: "Forked from Fix the cart" })).toHaveCount(2);
  await expect(stub("Forked from Fix the cart")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await stub("Forked from Fix the cart").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Fix the cart");
  await stub("Forked into Try rounding").press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Try rounding");
});

test("a session that owes nothing opens on what it did, with its builds and tests folded", async ({ page, api }) => {
  const script = new Script(crypto.randomUUID()).prompt("Ship it").run("git commit -am Round", "[main 5eed1e5] Round");
  script.call("Write", { file_path: "/srv/shop/cart.ts" }).result();
  for (let n = 0; n < 55; n++) script.run(`npm test -- ${n}`);
  await send(api, (await observe(filesOf(script))).observations);

  await page.goto(`/lineages/${script.id}?node=${script.id}`);
  await expect(panel(page).getByRole("heading", { level: 3 })).toHaveText(["Commits 1", "Files 1", "Its own acts 2"]);
  await expect(section(page, "Commits").getByRole("listitem")).toHaveText("5eed1e5 Round");
  await panel(page).getByRole("button", { name: "55 builds and tests" }).click();
  for (const shown of [25, 50])
    await panel(page)
      .getByRole("button", { name: `${shown} of 55 shown` })
      .click();
  await expect(section(page, "Builds and tests").getByRole("listitem").last()).toContainText("npm test -- 0");
  await expectAccessible(page);

  await panel(page).getByRole("tab", { name: "Owes" }).click();
  await page.waitForURL(/part=owes/);
  await page.reload();
  await expect(panel(page)).toContainText("Not recorded");
});

test("an overlap's review names each writer", async ({ page, api }) => {
  const { main, files } = twoAtOneFile();
  await send(api, (await observe(files)).observations);
  const [review] = await api.list(`/reviews?lineage=${main.id}`);
  await page.goto(`/reviews/${review.id}`);
  await expect(page.getByRole("region", { name: "cart.ts" }).getByRole("listitem")).toHaveText([
    /2 Mar 2026, 09:.*Round prices/,
    /2 Mar 2026, 09:.*Add tax/,
  ]);
  await expectAccessible(page);
});
