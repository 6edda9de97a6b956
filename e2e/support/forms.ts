import { expect, type Locator, type Page } from "@playwright/test";

export const decision = (page: Page) => page.getByRole("form", { name: "Decision" });
export const preview = (page: Page) => page.getByRole("complementary", { name: "Preview" });
export const tally = (page: Page) => decision(page).getByRole("status");

export function dutyChoice(page: Page, terms: string, column: string) {
  return page.getByRole("radiogroup", { name: terms, exact: true }).getByRole("radio", { name: column, exact: true });
}

export async function decide(page: Page, verb: string, reason?: string) {
  if (reason) await decision(page).getByLabel("Reason").fill(reason);
  await decision(page).getByRole("button", { name: verb, exact: true }).click();
}

/** Presses Tab until the control has the focus, which shows that a keyboard reaches it. */
export async function tabTo(page: Page, control: Locator) {
  await control.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
}

export async function expectNoSidewaysScroll(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBeLessThanOrEqual(0);
}

/** The next write to this address reaches the server, and its answer does not come back. */
export async function loseNextAnswer(page: Page, url: string) {
  let lost = false;
  await page.route(url, async (route) => {
    if (lost || route.request().method() === "GET") return route.fallback();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}

/** A button that still needs something says what, and sends nothing. */
export async function expectHeldBack(page: Page, verb: string, words: string | RegExp) {
  await expect(page.getByRole("complementary", { name: "Preview" })).toHaveAttribute("aria-busy", "false");
  await decide(page, verb);
  await expect(decision(page)).toContainText(words);
}
