import type { Browser } from "@playwright/test";
import { postgresPrograms, startPostgres } from "../lib/postgres.mjs";
import { copyToPostgres, fillFleet, FLEET } from "./fleet-store";
import { type Client, gateClient, posting } from "./gate-load";
import {
  atMostTimes,
  createScratchStore,
  launchBrowser,
  memoryOf,
  type Result,
  type ScratchStore,
  type Server,
  sideBySide,
  startServer,
  under,
} from "./harness";

type Sizes<T> = { small: T; large: T };

const PAGE_REQUESTS = [
  `/fleets/${FLEET}`,
  `/fleets/${FLEET}/map`,
  `/overview?limit=4&fleet=${FLEET}`,
  `/refusals/summary?fleet=${FLEET}`,
  `/lineages?fleet=${FLEET}&sort=activity&order=desc&limit=20`,
];

const promise = (id: string): object => ({
  type: "commitment.create",
  id,
  creditor: `customer:${id}`,
  subject: `order/${id}`,
  terms: "Refund",
});

const open = async ({ api }: Server, conversation: string): Promise<string> =>
  (await api.post(`/fleets/${FLEET}/conversations`, { conversation })).lineageId;

/** The page goes first, while the small fleet is still small. */
function casesWith(
  browser: Browser,
): [what: string, rounds: number, prepare: (server: Server) => Promise<() => Promise<unknown>> | Client][] {
  return [
    [
      "a fleet's page, until it is drawn",
      15,
      async ({ url, token }) => {
        const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
        await page.goto(`/sign-in?${new URLSearchParams({ token })}`);
        return async () => {
          await page.goto(`/fleets/${FLEET}`, { waitUntil: "commit" });
          await page.waitForFunction(
            () => document.querySelector("[aria-label=Map]") && document.querySelector("[aria-label=Conversations]"),
          );
        };
      },
    ],
    [
      "a fleet's page, its API requests alone",
      60,
      async ({ api }) =>
        () =>
          Promise.all(PAGE_REQUESTS.map(api.get)),
    ],
    [
      "a creditor's statement",
      200,
      async ({ api }) =>
        () =>
          api.get(`/statement?fleet=${FLEET}&creditor=customer:96`),
    ],
    ["the gate in a fleet", 300, async (server) => gateClient(server, await open(server, "gate"))],
    [
      "a promise in a fleet",
      300,
      async (server) =>
        posting(
          `${server.url}/api/v1/incarnations/${await open(server, "promise")}/commands`,
          server.token,
          promise,
          '"active"',
        ),
    ],
    [
      "opening a conversation",
      100,
      ({ url, token }) =>
        posting(
          `${url}/api/v1/fleets/${FLEET}/conversations`,
          token,
          (conversation) => ({ conversation }),
          '"lineageId"',
        ),
    ],
  ];
}

async function measureOn(database: string, stores: Sizes<ScratchStore>): Promise<Result[]> {
  const [small, large, browser] = await Promise.all([
    startServer({ store: stores.small }),
    startServer({ store: stores.large }),
    launchBrowser(),
  ]);
  try {
    const results: Result[] = [];
    for (const [what, rounds, prepare] of casesWith(browser)) {
      const times = await sideBySide(
        { small: await prepare(small), large: await prepare(large) },
        { rounds, warmUp: Math.ceil(rounds / 4) },
      );
      results.push(
        atMostTimes(1.5, {
          what: `${what}, with 100,000 conversations, ${database}`,
          value: times.large,
          against: "with 100",
          baseline: times.small,
        }),
      );
    }
    return [
      ...results,
      under(500, { what: `the server's memory after those, ${database}`, value: memoryOf(large.pid), unit: "MB" }),
    ];
  } finally {
    await Promise.all([browser.close(), small.stop(), large.stop()]);
  }
}

async function measureOnPostgres(filled: Sizes<ScratchStore>): Promise<Result[]> {
  const postgres = await startPostgres();
  const copies = { small: await createScratchStore(postgres.url), large: await createScratchStore(postgres.url) };
  try {
    for (const size of ["small", "large"] as const) await copyToPostgres(filled[size], copies[size]);
    return await measureOn("PostgreSQL", copies);
  } finally {
    await Promise.all([copies.small.remove(), copies.large.remove()]);
    postgres.remove();
  }
}

export default async function measure(large: ScratchStore): Promise<Result[]> {
  const stores = { small: await createScratchStore(), large };
  try {
    await fillFleet(stores.small, 100);
    await fillFleet(stores.large, 100_000);
    const onPostgres = postgresPrograms() ? await measureOnPostgres(stores) : [];
    return [...(await measureOn("SQLite", stores)), ...onPostgres];
  } finally {
    await stores.small.remove();
  }
}
