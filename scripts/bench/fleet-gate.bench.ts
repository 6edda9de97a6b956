import { randomUUID } from "node:crypto";
import { postgresPrograms, startPostgres } from "../lib/postgres.mjs";
import { type Client, CLIENTS, gateClient, newAgent, ratesSideBySide } from "./gate-load";
import { atLeastTimes, atMostTimes, createScratchStore, type Result, sideBySide, startServer } from "./harness";

async function measureOn(database: string, postgresUrl?: string): Promise<Result[]> {
  const store = await createScratchStore(postgresUrl);
  const server = await startServer({ store });
  try {
    await server.api.post("/fleets", { id: "refunds", name: "Refunds", sponsor: "support", scopes: ["payments.*"] });
    const inFleet = async (): Promise<Client> =>
      gateClient(
        server,
        (await server.api.post("/fleets/refunds/conversations", { conversation: randomUUID() })).lineageId,
      );
    const crowd = (client: () => Promise<Client>): Promise<Client[]> =>
      Promise.all(Array.from({ length: CLIENTS }, client));
    const rates = await ratesSideBySide({ inside: await crowd(inFleet), outside: await crowd(() => newAgent(server)) });
    const times = await sideBySide(
      { inside: await inFleet(), outside: await newAgent(server) },
      { rounds: 500, warmUp: 20 },
    );
    const against = "outside a fleet";
    return [
      atMostTimes(1.25, {
        what: `the gate in a fleet, ${database}`,
        value: times.inside,
        against,
        baseline: times.outside,
      }),
      atLeastTimes(1 / 1.25, {
        what: `the gate in a fleet, from ${CLIENTS} clients, ${database}`,
        value: rates.inside,
        against,
        baseline: rates.outside,
        unit: "a second",
      }),
    ];
  } finally {
    await server.stop();
    await store.remove();
  }
}

export default async function measure(): Promise<Result[]> {
  const results = await measureOn("SQLite");
  if (!postgresPrograms()) return results;
  const postgres = await startPostgres();
  return [...results, ...(await measureOn("PostgreSQL", postgres.url).finally(postgres.remove))];
}
