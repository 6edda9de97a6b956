import { postgresPrograms, startPostgres } from "../lib/postgres.mjs";
import { inProject, say } from "../lib/project.mjs";
import { posting, refund, CLIENTS, newAgent, ratesSideBySide } from "./gate-load";
import { atLeastTimes, atMostTimes, createScratchStore, sideBySide, startServer, type Result } from "./harness";

const BARE_SERVER = inProject("scripts/bench/bare-server.ts");
const AGAINST = "a bare handler with one durable insert";
async function measureOn(database: string, postgresUrl?: string): Promise<Result[]> {
  const stores = [await createScratchStore(postgresUrl), await createScratchStore(postgresUrl)];
  const stemma = await startServer({ store: stores[0] });
  const bare = await startServer({ store: stores[1], command: [process.execPath, "--import", "tsx", BARE_SERVER] });
  try {
    const insert = posting(`${bare.url}/insert`, bare.token, refund, '"key"');
    const agents = await Promise.all(Array.from({ length: CLIENTS }, () => newAgent(stemma)));
    const rates = await ratesSideBySide({ gate: agents, insert: agents.map(() => insert) });
    const times = await sideBySide({ gate: await newAgent(stemma), insert }, { rounds: 500, warmUp: 20 });
    return [
      atMostTimes(2, {
        what: `\`effect.begin\` over HTTP, ${database}`,
        value: times.gate,
        against: AGAINST,
        baseline: times.insert,
      }),
      atLeastTimes(postgresUrl ? 0.6 : 1, {
        what: `gate decisions from ${CLIENTS} clients, ${database}`,
        value: rates.gate,
        against: AGAINST,
        baseline: rates.insert,
        unit: "a second",
      }),
    ];
  } finally {
    await Promise.all([stemma.stop(), bare.stop()]);
    for (const store of stores) await store.remove();
  }
}

export default async function measure(): Promise<Result[]> {
  const results = await measureOn("SQLite");
  if (!postgresPrograms()) {
    say("Left out: the gate on PostgreSQL, whose server is not installed.");
    return results;
  }
  const postgres = await startPostgres();
  return [...results, ...(await measureOn("PostgreSQL", postgres.url).finally(postgres.remove))];
}
