import type { Browser, Page } from "@playwright/test";
import { emptyDesk, forkOf, promise } from "../../e2e/support/desks";
import { dutyChoice } from "../../e2e/support/forms";
import {
  atMostTimes,
  launchBrowser,
  percentile,
  type Result,
  type ScratchStore,
  type Server,
  startServer,
} from "./harness";

const WARM_UP = 5;
const ROUNDS = 20;

async function openForkForm(browser: Browser, { api, url, token }: Server, commitments: number): Promise<Page> {
  const id = await emptyDesk(api);
  for (let n = 0; n < commitments; n++) await promise(api, id, `c${n}`, `Refund order ${n}`, { subject: `order/${n}` });
  const { reviewId } = await api.post("/operations", forkOf(id));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${url}/sign-in?${new URLSearchParams({ token, next: `/reviews/${reviewId}` })}`);
  await page.getByRole("group", { name: "Diagram" }).waitFor();
  return page;
}

/** From the click until the frame after the child's card lists the promise, timed in the page. */
function clickToPreview(page: Page, child: string): Promise<number> {
  return dutyChoice(page, "Refund order 0", child).evaluate(async (radio: HTMLElement, name) => {
    const card = document.querySelector(`article[aria-label="${name}"]`);
    const start = performance.now();
    radio.click();
    await new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => {
        if (!card?.textContent.includes("Refund order 0")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(resolve));
      });
      observer.observe(document.body, { childList: true, characterData: true, subtree: true });
    });
    return performance.now() - start;
  }, child);
}

export default async function measure(store: ScratchStore): Promise<Result[]> {
  const [server, browser] = await Promise.all([startServer({ store }), launchBrowser()]);
  try {
    const small = { page: await openForkForm(browser, server, 5), times: [] as number[] };
    const large = { page: await openForkForm(browser, server, 500), times: [] as number[] };
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      for (const { page, times } of [small, large]) {
        const time = await clickToPreview(page, round % 2 ? "safety" : "billing");
        if (round >= WARM_UP) times.push(time);
        // The diagram is redrawn afterwards, and must not slow the other page's turn.
        await page.waitForTimeout(100);
      }
    }
    return [
      atMostTimes(3, {
        what: "A form's preview after a click, with 500 commitments",
        value: percentile(large.times, 50),
        against: "the same form with 5",
        baseline: percentile(small.times, 50),
      }),
    ];
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
