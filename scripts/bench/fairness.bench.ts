import { once } from "node:events";
import { statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { type Client, newAgent } from "./gate-load";
import { atMostTimes, percentile, startServer, timed, under, type Result, type Server } from "./harness";

// What others feel while the server does something large.

const STORE_MB = 500;

/** Sends one request after another until `work` is over, and answers with the time of each. A failure ends the benchmark. */
async function during(work: Promise<unknown>, request: Client, pauseMs = 10): Promise<number[]> {
  let over = false;
  const ending = work.finally(() => (over = true));
  const times = [];
  while (!over) {
    times.push(await timed(request));
    if (pauseMs > 0) await sleep(pauseMs);
  }
  await ending;
  return times;
}

/** On a connection of its own. The body is counted and not parsed, which would hold up this process's other requests. */
async function bytesOf(url: string): Promise<number> {
  const [response] = await once(get(url, { agent: false }), "response");
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}`);
  let bytes = 0;
  for await (const chunk of response) bytes += chunk.length;
  return bytes;
}

const health =
  ({ url }: Server): Client =>
  async () =>
    void (await bytesOf(`${url}/api/v1/health`));

async function crowd(server: Server): Promise<Result> {
  const agents = [];
  for (let n = 0; n < 200; n++) agents.push(await newAgent(server));
  await Promise.all(agents.map((agent) => agent()));
  const load = sleep(10_000);
  const [newcomers = [], ...regulars] = await Promise.all([
    during(load, health(server)),
    ...agents.map((agent) => during(load, agent, 0)),
  ]);
  return atMostTimes(2, {
    what: "a new connection's request beside 200 busy clients, 95th percentile",
    value: percentile(newcomers, 95),
    against: "those clients' own",
    baseline: percentile(regulars.flat(), 95),
  });
}

async function widePreview(server: Server): Promise<Result[]> {
  const { api, url, token } = server;
  await api.post("/operations", {
    type: "activate",
    child: { id: "wide", name: "desk" },
    sponsor: "support",
    scopes: [],
  });
  for (let n = 0; n < 2000; n++) {
    const preference = {
      type: "preference.assert",
      proposition: `tone ${n}`,
      value: "brief",
      reason: "It was asked for.",
    };
    await api.post("/incarnations/wide/commands", preference);
  }
  const children = Array.from({ length: 100 }, (_, n) => ({ name: `child ${n}` }));
  async function preview(query: string): Promise<number> {
    const response = await fetch(`${url}/api/v1/operations?dryRun=true${query}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ type: "fork", parent: "wide", children }),
    });
    if (!response.ok || !response.body) throw new Error(await response.text());
    let bytes = 0;
    for await (const chunk of response.body) bytes += chunk.length;
    return bytes;
  }
  const what = "a fork's preview, 100 children by 2,000 preferences";
  const brief = await preview("&brief=true");
  const waits = await during(preview(""), health(server));
  return [
    under(250, { what: `${what}: the slowest other request`, value: Math.max(...waits), unit: "ms" }),
    under(1000, { what: `${what}: what the form is sent`, value: brief / 1000, unit: "kB" }),
  ];
}

async function erasure(server: Server): Promise<Result[]> {
  const path = join(server.store.env.STEMMA_DATA_DIR, "stemma.db");
  const agent = await newAgent(server);
  const child = { id: "erased", name: "desk" };
  await server.api.post("/operations", { type: "activate", child, sponsor: "support", scopes: [] });
  // The rewrite costs by the byte, whatever the bytes are.
  const file = new Sqlite(path);
  const pad = file.prepare(`INSERT INTO "ImportReceipt" VALUES (hex(randomblob(16)), hex(randomblob(500)))`);
  file.transaction(() => Array.from({ length: STORE_MB * 1000 }, () => void pad.run()))();
  file.pragma("wal_checkpoint(TRUNCATE)");
  file.close();

  const what = `an erasure in a SQLite store of ${Math.round(statSync(path).size / 1e8) * 100} MB`;
  const erasing = timed(() =>
    server.api.post("/lineages/erased/erasures", { events: "all", reason: "It was asked for." }),
  );
  const [reads, writes] = await Promise.all([during(erasing, health(server)), during(erasing, agent)]);
  return [
    under(250, { what: `${what}: reads meanwhile, 99th percentile`, value: percentile(reads, 99), unit: "ms" }),
    atMostTimes(1.1, {
      what: `${what}: the slowest write, of which none fails`,
      value: Math.max(...writes),
      against: "the erasure itself",
      baseline: await erasing,
    }),
  ];
}

export default async function measure(): Promise<Result[]> {
  const server = await startServer();
  try {
    return [await crowd(server), ...(await widePreview(server)), ...(await erasure(server))];
  } finally {
    await server.stop();
  }
}
