import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { postgresPrograms, startPostgres } from "../lib/postgres.mjs";
import { inProject, runTool, say } from "../lib/project.mjs";
import { atLeastTimes, atMostTimes, createScratchStore, percentile, sideBySide, startServer, timed } from "./harness";
import type { Result, Server } from "./harness";

const BARE_SERVER = inProject("scripts/bench/bare-server");
const AGAINST = "a bare route with one durable insert";
const CLIENTS = 32;
const REQUESTS_EACH = 40;
/** The rates go on rising for some thousands of requests, as the servers' code is compiled. */
const WARM_UP_ROUNDS = 5;
const LOAD_ROUNDS = 7;

type Client = () => Promise<void>;

const connections = new Agent({ keepAlive: true });

/** Not `fetch`, whose own cost would be much of both sides and flatter the ratio. */
function refunding(url: string, token: string, expected: string): Client {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return async () => {
    const key = randomUUID();
    const body = JSON.stringify({ type: "effect.begin", key, action: "payments.refund", target: `order/${key}` });
    const [response] = await once(request(url, { method: "POST", headers, agent: connections }).end(body), "response");
    const answer = await text(response);
    if (response.statusCode !== 200 || !answer.includes(expected)) throw new Error(`${url} answered ${answer}`);
  };
}

/** An agent with a lineage and a credential of its own. */
async function newAgent({ api, url }: Server): Promise<Client> {
  const child = { id: randomUUID(), name: "refunds desk" };
  await api.post("/operations", { type: "activate", child, sponsor: "support", scopes: ["payments.*"] });
  const { token } = await api.post(`/incarnations/${child.id}/commands`, { type: "credential.issue" });
  return refunding(`${url}/api/v1/incarnations/${child.id}/commands`, token, '"proceed"');
}

async function ratePerSecond(clients: Client[]): Promise<number> {
  const work = async (client: Client): Promise<void> => {
    for (let sent = 0; sent < REQUESTS_EACH; sent++) await client();
  };
  return (clients.length * REQUESTS_EACH * 1000) / (await timed(() => Promise.all(clients.map(work))));
}

async function measureOn(database: string, postgresUrl?: string): Promise<Result[]> {
  const stores = [await createScratchStore(postgresUrl), await createScratchStore(postgresUrl)];
  const stemma = await startServer({ store: stores[0] });
  const command: [string, string] = [process.execPath, `${BARE_SERVER}/serve.mjs`];
  const bare = await startServer({ store: stores[1], command, env: { NODE_ENV: "production" } });
  try {
    const insert = refunding(`${bare.url}/insert`, bare.token, '"key"');
    const agents = await Promise.all(Array.from({ length: CLIENTS }, () => newAgent(stemma)));
    const rates = { gate: [] as number[], insert: [] as number[] };
    for (let round = 0; round < WARM_UP_ROUNDS + LOAD_ROUNDS; round++) {
      rates.gate.push(await ratePerSecond(agents));
      rates.insert.push(await ratePerSecond(agents.map(() => insert)));
    }
    const times = await sideBySide({ gate: await newAgent(stemma), insert }, { rounds: 500, warmUp: 20 });
    return [
      atMostTimes(2, {
        what: `\`effect.begin\` over HTTP, ${database}`,
        value: times.gate,
        against: AGAINST,
        baseline: times.insert,
      }),
      atLeastTimes(0.5, {
        what: `gate decisions from ${CLIENTS} clients, ${database}`,
        value: percentile(rates.gate.slice(WARM_UP_ROUNDS), 50),
        against: AGAINST,
        baseline: percentile(rates.insert.slice(WARM_UP_ROUNDS), 50),
        unit: "a second",
      }),
    ];
  } finally {
    await Promise.all([stemma.stop(), bare.stop()]);
    for (const store of stores) await store.remove();
  }
}

export default async function measure(): Promise<Result[]> {
  runTool("next", "next", ["build", BARE_SERVER], { env: { NEXT_TELEMETRY_DISABLED: "1" }, quiet: true });
  const results = await measureOn("SQLite");
  if (!postgresPrograms()) {
    say("Left out: the gate on PostgreSQL, whose server is not installed.");
    return results;
  }
  const postgres = await startPostgres();
  return [...results, ...(await measureOn("PostgreSQL", postgres.url).finally(postgres.remove))];
}
