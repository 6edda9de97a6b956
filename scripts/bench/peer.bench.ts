import { randomUUID } from "node:crypto";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { Stemma } from "../../lib/sdk";
import { postgresPrograms, startPostgres } from "../lib/postgres.mjs";
import { say } from "../lib/project.mjs";
import { type Client, CLIENTS, ratesSideBySide } from "./gate-load";
import { atLeastTimes, createScratchStore, startServer, type Result, type Server } from "./harness";

// The nearest peer for an act that must happen once: a durable workflow of one step, on the same PostgreSQL.

const pay = async (): Promise<object> => ({ refund: randomUUID() });

async function stemmaClient({ api, url }: Server): Promise<Client> {
  const id = randomUUID();
  const child = { id, name: "refunds desk" };
  await api.post("/operations", { type: "activate", child, sponsor: "support", scopes: ["payments.*"] });
  const { token } = await api.post(`/incarnations/${id}/commands`, { type: "credential.issue" });
  const agent = await new Stemma({ url, token }).agent();
  return async () => {
    const key = randomUUID();
    await agent.effect({ key, action: "payments.refund", target: `order/${key}` }, pay);
  };
}

async function dbosClient(systemDatabaseUrl: string): Promise<Client> {
  const refund = DBOS.registerWorkflow(() => DBOS.runStep(pay, { name: "pay" }), { name: "refund" });
  DBOS.setConfig({ name: "refunds", systemDatabaseUrl, logLevel: "error" });
  await DBOS.launch();
  return async () => void (await DBOS.withNextWorkflowID(randomUUID(), refund));
}

export default async function measure(): Promise<Result[]> {
  if (!postgresPrograms()) {
    say("Left out: the comparison with DBOS, since PostgreSQL's server is not installed.");
    return [];
  }
  const postgres = await startPostgres();
  const server = await startServer({ store: await createScratchStore(postgres.url) });
  const peerStore = await createScratchStore(postgres.url);
  try {
    const workflow = await dbosClient(peerStore.env.DATABASE_URL);
    const agents = await Promise.all(Array.from({ length: CLIENTS }, () => stemmaClient(server)));
    const rates = await ratesSideBySide({ stemma: agents, dbos: agents.map(() => workflow) });
    return [
      atLeastTimes(1, {
        what: `the SDK's \`effect\` from ${CLIENTS} clients, PostgreSQL`,
        value: rates.stemma,
        against: "a DBOS workflow of one step",
        baseline: rates.dbos,
        unit: "a second",
      }),
    ];
  } finally {
    await Promise.all([DBOS.shutdown(), server.stop()]);
    for (const store of [server.store, peerStore]) await store.remove();
    await postgres.remove();
  }
}
