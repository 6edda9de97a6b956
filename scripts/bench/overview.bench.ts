import type { Page } from "@playwright/test";
import { ADMIN } from "../../lib/auth/bearer";
import { sendCommand } from "../../lib/service/commands";
import { performOperation } from "../../lib/service/operations";
import { closeDatabase } from "../../lib/store/database";
import {
  atMostTimes,
  createScratchStore,
  launchBrowser,
  type Result,
  type ScratchStore,
  type Server,
  sideBySide,
  startServer,
} from "./harness";

const DAY_MS = 86_400_000;

/** What each page asks the server for, and what shows that it has been drawn. */
const PAGES = {
  Overview: {
    path: "/",
    requests: ["/overview?limit=4", "/overview/filters", "/lineages?sort=activity&order=desc&limit=10"],
    drawn: 'ul[aria-label="Lineages"] circle',
  },
  Inbox: { path: "/reviews", requests: ["/reviews?status=open&brief=true&limit=25"], drawn: "a[data-review]" },
};
const SIDEBAR_REQUEST = "/reviews/count?status=open";

/** Every lineage has a label and a promise. Those with a review are spread evenly, and their promise is overdue. */
async function fill(store: ScratchStore, lineages: number, reviews: number): Promise<void> {
  Object.assign(process.env, store.env);
  for (let n = 0; n < lineages; n++) {
    const id = `desk-${n}`;
    const reviewed = n % (lineages / reviews) === 0;
    const child = { id, name: `Desk ${n}`, labels: { team: `team ${n % 7}` } };
    const dueAt = new Date(Date.now() + (reviewed ? -DAY_MS : DAY_MS)).toISOString();
    await performOperation(ADMIN, { type: "activate", child, sponsor: "Operations", scopes: ["payments.refund"] });
    await sendCommand(ADMIN, id, {
      type: "commitment.create",
      id: "refund",
      creditor: `customer:${n}`,
      terms: "Refund",
      dueAt,
    });
    if (reviewed) await performOperation(ADMIN, { type: "fork", parent: id, children: [{ name: "A" }, { name: "B" }] });
  }
  await closeDatabase();
}

async function compare(what: string, rounds: number, cases: Record<"small" | "large", () => unknown>): Promise<Result> {
  const { small, large } = await sideBySide(cases, { rounds, warmUp: Math.ceil(rounds / 4) });
  return atMostTimes(1.5, { what, value: large, against: "10 and 10", baseline: small });
}

export default async function measure(largeStore: ScratchStore): Promise<Result[]> {
  const smallStore = await createScratchStore();
  await fill(smallStore, 10, 10);
  await fill(largeStore, 10_000, 1000);
  const [small, large, browser] = await Promise.all([
    startServer({ store: smallStore }),
    startServer({ store: largeStore }),
    launchBrowser(),
  ]);

  async function signedIn({ url, token }: Server): Promise<Page> {
    const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
    await page.goto(`/sign-in?${new URLSearchParams({ token })}`);
    return page;
  }

  try {
    const [smallPage, largePage] = [await signedIn(small), await signedIn(large)];
    const results: Result[] = [];
    for (const [name, { path, requests, drawn }] of Object.entries(PAGES)) {
      const open = (page: Page) => async () => {
        await page.goto(path, { waitUntil: "commit" });
        await page.waitForFunction((selector) => document.querySelector(selector), drawn);
      };
      const ask = (server: Server) => () => Promise.all([...requests, SIDEBAR_REQUEST].map(server.api.get));
      const what = `${name} with 10,000 lineages and 1,000 open reviews`;
      results.push(
        await compare(`${what}, until it is drawn`, 15, { small: open(smallPage), large: open(largePage) }),
        await compare(`${what}, its API requests alone`, 200, { small: ask(small), large: ask(large) }),
      );
    }
    return results;
  } finally {
    await Promise.all([browser.close(), small.stop(), large.stop()]);
    await smallStore.remove();
  }
}
