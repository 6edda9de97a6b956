import { chunked } from "@/lib/contract/lists";
import type { Observation } from "@/lib/contract/recording/observations";
import type { ScratchStore } from "@/lib/store/testing/scratch-store";
import { atMostTimes, launchBrowser, type Result, type Server, sideBySide, startServer } from "./harness";

const FILES = 200;

function observationsOf(n: number): Observation[] {
  const session = `session-${n}`;
  const at = (minutes: number): string => new Date(Date.UTC(2025, 0) + (60 * n + minutes) * 60_000).toISOString();
  const common = { type: "effect", session, outcome: "succeeded" } as const;
  const hash = n.toString(16).padStart(7, "a");
  return [
    {
      type: "session",
      session,
      source: "claude-code",
      name: `Task ${n}`,
      at: at(0),
      project: { root: "/srv/shop", folder: "" },
    },
    ...[0, 1, 7].map((step, index) => ({
      ...common,
      key: `edit-${index}`,
      at: at(5 + step),
      action: "file.edit",
      target: `src/${(n + step) % FILES}.ts`,
    })),
    { ...common, key: "commit", at: at(20), action: "shell.run", target: "git commit -am Done", refs: [hash] },
    { type: "note", session, at: at(25), asked: `Do task ${n}.`, branches: ["main"] },
  ];
}

async function fill({ api }: Server, sessions: number): Promise<string> {
  for (const batch of chunked([...Array(sessions).keys()], 80))
    await api.post("/imports/observations", { observations: batch.flatMap(observationsOf) });
  return (await api.get("/lineages/session-0")).fleetId;
}

export default async function measure(store: ScratchStore): Promise<Result[]> {
  const [small, large, browser] = await Promise.all([startServer(), startServer({ store }), launchBrowser()]);

  async function opening(server: Server, sessions: number): Promise<Record<"drawn" | "asked", () => Promise<unknown>>> {
    const id = await fill(server, sessions);
    const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    await page.goto(`/sign-in?${new URLSearchParams({ token: server.token })}`);
    return {
      async drawn() {
        await page.goto(`/fleets/${id}`, { waitUntil: "commit" });
        await page.waitForFunction(() => document.querySelector("[aria-label=Sessions] li"));
      },
      asked: () => Promise.all([`/fleets/${id}`, `/fleets/${id}/sessions?order=desc&limit=20`].map(server.api.get)),
    };
  }

  try {
    const [few, many] = [await opening(small, 100), await opening(large, 10_000)];
    const row = (how: string, times: Record<"few" | "many", number>): Result =>
      atMostTimes(1.5, {
        what: `a project of 10,000 sessions, ${how}`,
        value: times.many,
        against: "of 100",
        baseline: times.few,
      });
    return [
      row("until it is drawn", await sideBySide({ few: few.drawn, many: many.drawn }, { rounds: 15 })),
      row(
        "its API requests alone",
        await sideBySide({ few: few.asked, many: many.asked }, { rounds: 100, warmUp: 50 }),
      ),
    ];
  } finally {
    await Promise.all([browser.close(), small.stop(), large.stop()]);
  }
}
