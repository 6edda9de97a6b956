import type { BrowserContext, Page } from "@playwright/test";
import { generateLineage } from "./generate-lineage";
import { atMostTimes, launchBrowser, memoryOf, percentile, sideBySide, startServer, timed, under } from "./harness";
import type { Result, ScratchStore, Server } from "./harness";
import { incarnationId } from "./shapes";

/** Generating 100,000 takes minutes. A smaller STEMMA_BENCH_SIZE is for trying a change. */
const SIZES = { large: Number(process.env.STEMMA_BENCH_SIZE ?? 100_000), small: 100 };
type Which = keyof typeof SIZES;

const BOTH = ["large", "small"] as const;
const AT_SIZE = `at ${SIZES.large.toLocaleString("en-GB")}`;
const FRAMES = 360;

/** Steps by the golden ratio, so that a few rounds are spread over the whole lineage. */
const anyOrdinal = (which: Which, round: number): number => Math.floor((((round + 1) * 0.618_034) % 1) * SIZES[which]);
const anyNode = (which: Which, round: number): string => incarnationId(which, anyOrdinal(which, round));

const compared = (what: string, { large, small }: Record<Which, number>): Result =>
  atMostTimes(1.5, { what: `${what} ${AT_SIZE}`, value: large, against: "a lineage of 100", baseline: small });

const inBoth = (run: (which: Which, round: number) => unknown, rounds?: number): Promise<Record<Which, number>> =>
  sideBySide({ large: (round) => run("large", round), small: (round) => run("small", round) }, { rounds });

const medians = (times: Record<Which, number[]>): Record<Which, number> => ({
  large: percentile(times.large, 50),
  small: percentile(times.small, 50),
});

async function signedInPage(context: BrowserContext, { url, token }: Server): Promise<Page> {
  await context.request.get(`${url}/sign-in?token=${token}&next=/api/v1/health`);
  return context.newPage();
}

/** From the request for the page until the node's card is on the screen. */
async function open(page: Page, { url }: Server, which: Which, node: string): Promise<void> {
  await page.goto(`${url}/lineages/${which}?node=${node}`, { waitUntil: "commit" });
  await page.waitForFunction((key) => document.querySelector(`[data-key="${key}"]`)?.checkVisibility(), node);
}

/** Scrolls on every frame. The small lineage goes to and fro; the large one goes on, and loads windows as it does. */
async function pan(page: Page, which: Which): Promise<{ frame: number; cards: number }> {
  const { frames, cards } = await page.evaluate(
    async ({ length, toAndFro }) => {
      const pane = document.querySelector(".react-flow__pane");
      const frames: number[] = [];
      let cards = 0;
      for (let last = await new Promise(requestAnimationFrame); frames.length < length;) {
        const back = toAndFro && (frames.length + 30) % 120 >= 60;
        pane?.dispatchEvent(
          new WheelEvent("wheel", { deltaY: back ? -16 : 16, bubbles: true, cancelable: true, view: window }),
        );
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
        cards = Math.max(cards, document.querySelectorAll(".react-flow__node").length);
      }
      return { frames, cards };
    },
    { length: FRAMES, toAndFro: which === "small" },
  );
  return { frame: percentile(frames, 95), cards };
}

async function coldOpenings(context: BrowserContext, store: ScratchStore): Promise<Result> {
  const times: Record<Which, number[]> = { large: [], small: [] };
  for (const [round, which] of [...BOTH, ...BOTH, ...BOTH].entries()) {
    const server = await startServer({ store });
    try {
      const page = await signedInPage(context, server);
      times[which].push(await timed(() => open(page, server, which, anyNode(which, round))));
      await page.close();
    } finally {
      await server.stop();
    }
  }
  return compared("opening the explorer on a server that has just started,", medians(times));
}

async function inBrowser(context: BrowserContext, server: Server): Promise<Result[]> {
  const page = await signedInPage(context, server);
  const opening = await inBoth((which, round) => open(page, server, which, anyNode(which, round)), 15);

  const frames: Record<Which, number[]> = { large: [], small: [] };
  let mostCards = 0;
  for (const which of [...BOTH, ...BOTH, ...BOTH]) {
    await open(page, server, which, incarnationId(which, Math.floor(SIZES[which] / 2)));
    const turn = page.getByRole("button", { name: "Draw from top to bottom" });
    if (await turn.isVisible()) await turn.click();
    await page.getByRole("tab", { name: "Owes" }).waitFor();
    const { frame, cards } = await pan(page, which);
    frames[which].push(frame);
    mostCards = Math.max(mostCards, cards);
  }
  await page.close();
  return [
    compared("opening the explorer at any node", opening),
    compared("panning, 95th-percentile frame,", medians(frames)),
    under(600, { what: "nodes in the DOM while panning", value: mostCards, unit: "nodes" }),
  ];
}

async function reads({ api }: Server): Promise<Result[]> {
  const seqs = new Map<string, number>();
  for (const which of BOTH) {
    for (let round = 0; round < 35; round++)
      seqs.set(anyNode(which, round), (await api.get(`/incarnations/${anyNode(which, round)}`)).seq);
  }
  const cases: Record<string, (which: Which, round: number) => string> = {
    manifest: (which, round) => `/incarnations/${anyNode(which, round + 35)}`,
    "manifest as of an event": (which, round) =>
      `/incarnations/${anyNode(which, round)}?asOf=${seqs.get(anyNode(which, round))}`,
    "graph as of an event": (which, round) =>
      `/lineages/${which}/graph?reach=8&asOf=${seqs.get(anyNode(which, round))}`,
    search: (which, round) => `/search?lineage=${which}&limit=10&q=${["triage", "billing", "shift"][round % 3]}`,
  };
  const results: Result[] = [];
  for (const [what, path] of Object.entries(cases))
    results.push(compared(what, await inBoth((which, round) => api.get(path(which, round)))));
  return results;
}

/** Each round forks a live incarnation, merges the children, and resets the result to the first incarnation of all. */
async function writes({ api }: Server): Promise<Result[]> {
  const times = Object.fromEntries(
    ["fork", "merge", "reset"].map((type) => [type, { large: [] as number[], small: [] as number[] }]),
  );
  for (let round = 0; round < 25; round++) {
    for (const which of round % 2 ? BOTH.toReversed() : BOTH) {
      const [{ id: parent }] = (await api.get(`/lineages/${which}/incarnations?status=active&order=desc&limit=1`))
        .items;
      const [a, b, merged, reset] = ["a", "b", "m", "r"].map((name) => ({ id: `${which}-${name}${round}`, name }));
      for (const request of [
        { type: "fork", parent, children: [a, b] },
        { type: "merge", parents: [a?.id, b?.id], child: merged, authority: { mint: ["mail.send"] } },
        { type: "reset", parent: merged?.id, checkpoint: which, child: reset },
      ]) {
        times[request.type]?.[which].push(await timed(() => api.post("/operations", request)));
      }
    }
  }
  return Object.entries(times).map(([type, ofType]) => compared(type, medians(ofType)));
}

export default async function explorerBench(store: ScratchStore): Promise<Result[]> {
  for (const which of BOTH) await generateLineage("mixed", which, SIZES[which]);
  const browser = await launchBrowser();
  const server = await startServer({ store });
  let memory = 0;
  const noteMemory = <T>(results: T): T => {
    memory = Math.max(memory, memoryOf(server.pid));
    return results;
  };
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const results = [
      ...noteMemory(await inBrowser(context, server)),
      await coldOpenings(context, store),
      ...noteMemory(await reads(server)),
      ...noteMemory(await writes(server)),
    ];
    // The two reads that do go through the whole lineage.
    await server.api
      .get(`/lineages/large/graph?rank=0&focus=ancestors:${incarnationId("large", SIZES.large - 1)}`)
      .then(noteMemory);
    const log = await fetch(`${server.url}/api/v1/lineages/large/export?format=ndjson`, {
      headers: { authorization: `Bearer ${server.token}` },
    });
    await log.body?.pipeTo(new WritableStream()).then(noteMemory);
    return [...results, under(500, { what: `the server's memory ${AT_SIZE}`, value: memory, unit: "MB" })];
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
