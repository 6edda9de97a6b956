import type { Command } from "@/lib/contract/schema/commands";
import { createScratchStore, type ScratchStore } from "@/lib/store/testing/scratch-store";
import { fillFleet } from "./fleet-store";
import { atMostTimes, launchBrowser, type Result, sideBySide, startServer, type Server } from "./harness";

const REQUESTS = ["/reviews?status=open&brief=true&limit=25", "/reviews/count?status=open"];

const waiting = {
  policy: { acts: [{ action: "*", approve: true }], reviewWithin: { hours: 4 } },
  history: (n: number): Command[] => [
    {
      type: "effect.begin",
      key: "refund",
      action: "payments.refund",
      target: `order/${n}`,
      amount: { value: "200", unit: "EUR" },
    },
  ],
};

export default async function measure(largeStore: ScratchStore): Promise<Result[]> {
  const smallStore = await createScratchStore();
  await fillFleet(smallStore, 30, waiting);
  await fillFleet(largeStore, 10_000, waiting);
  const [small, large, browser] = await Promise.all([
    startServer({ store: smallStore }),
    startServer({ store: largeStore }),
    launchBrowser(),
  ]);

  async function drawing({ url, token }: Server): Promise<() => Promise<unknown>> {
    const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
    await page.goto(`/sign-in?${new URLSearchParams({ token })}`);
    return async () => {
      await page.goto("/reviews", { waitUntil: "commit" });
      await page.waitForFunction(() => document.querySelector("a[data-review]"));
    };
  }
  const asking =
    ({ api }: Server) =>
    (): Promise<unknown> =>
      Promise.all(REQUESTS.map(api.get));
  const row = (how: string, times: Record<"small" | "large", number>): Result =>
    atMostTimes(1.5, {
      what: `the inbox with 10,000 open reviews, ${how}`,
      value: times.large,
      against: "with 30",
      baseline: times.small,
    });

  try {
    return [
      row(
        "until it is drawn",
        await sideBySide({ small: await drawing(small), large: await drawing(large) }, { rounds: 15 }),
      ),
      row(
        "its API requests alone",
        await sideBySide({ small: asking(small), large: asking(large) }, { rounds: 200, warmUp: 50 }),
      ),
    ];
  } finally {
    await Promise.all([browser.close(), small.stop(), large.stop()]);
    await smallStore.remove();
  }
}
