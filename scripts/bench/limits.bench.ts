import { join } from "node:path";
import Sqlite from "better-sqlite3";
import type { Command, CommandOf } from "@/lib/contract/schema/commands";
import { createScratchStore, type ScratchStore } from "@/lib/store/testing/scratch-store";
import { postgresPrograms, startPostgres } from "../lib/postgres.mjs";
import { copyToPostgres, fillFleet, FLEET } from "./fleet-store";
import { type Client, posting } from "./gate-load";
import { atMostTimes, memoryOf, type Result, sideBySide, under, startServer } from "./harness";

const [CONVERSATIONS, ACTS_EACH, COPIES] = [1000, 100, 10];

const payment = (action: string, key: string): CommandOf<"effect.begin"> => ({
  type: "effect.begin",
  key,
  action,
  target: `order/${key}`,
  amount: { value: "19.99", unit: "EUR" },
  for: `customer:${key}`,
  leaseSeconds: 86_400,
});

/** One server and one fleet, with a total on one action and no rule on the other. */
async function underATotal(database: string, store: ScratchStore): Promise<Result> {
  const server = await startServer({ store });
  const { api, url } = server;
  try {
    const total = { max: "100000000", per: "fleet", hours: 24 };
    await api.post(`/fleets/${FLEET}/policy`, { acts: [{ action: "payments.refund", unit: "EUR", total }] });
    const asking = async (action: string): Promise<Client> => {
      const { lineageId } = await api.post(`/fleets/${FLEET}/conversations`, { conversation: action });
      const { token } = await api.post(`/incarnations/${lineageId}/commands`, { type: "credential.issue" });
      return posting(
        `${url}/api/v1/incarnations/${lineageId}/commands`,
        token,
        (key) => payment(action, key),
        '"proceed"',
      );
    };
    const cases = { limited: await asking("payments.refund"), free: await asking("payments.charge") };
    const { limited, free } = await sideBySide(cases, { rounds: 1000, warmUp: 500 });
    const what = `the gate under a total with 100,000 acts in its window, ${database}`;
    return atMostTimes(1.5, { what, value: limited, against: "with no rule", baseline: free });
  } finally {
    await server.stop();
  }
}

async function onPostgres(filled: ScratchStore): Promise<Result> {
  const postgres = await startPostgres();
  const copy = await createScratchStore(postgres.url);
  try {
    await copyToPostgres(filled, copy);
    return await underATotal("PostgreSQL", copy);
  } finally {
    await copy.remove();
    postgres.remove();
  }
}

/** The list reads only the acts' rows, so copies of those stand in for nine tenths of a million. */
async function millionRows(store: ScratchStore): Promise<Result> {
  const db = new Sqlite(join(store.env.STEMMA_DATA_DIR, "stemma.db"));
  for (let copy = 1; copy < COPIES; copy++) {
    db.exec(`INSERT INTO "Effect" ("lineageId", "key", "seq", "state", "status", "occurredAt")
      SELECT "lineageId", "key" || '+${copy}', "seq" + ${copy * 10_000}, "state", "status", "occurredAt" FROM "Effect" WHERE "seq" < 10000`);
  }
  db.close();

  const { url, token, pid, stop } = await startServer({ store });
  let [rows, peak] = [0, 0];
  const sampling = setInterval(() => (peak = Math.max(peak, memoryOf(pid))), 500);
  try {
    const { body } = await fetch(`${url}/api/v1/effects?fleet=${FLEET}&format=csv`, {
      headers: { authorization: `Bearer ${token}` },
    });
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>)
      for (const byte of chunk) if (byte === 10) rows++;
    if (rows < CONVERSATIONS * ACTS_EACH * COPIES) throw new Error(`The CSV had only ${rows} rows.`);
    return under(500, { what: "a CSV of a million acts: the server's memory", value: peak, unit: "MB" });
  } finally {
    clearInterval(sampling);
    await stop();
  }
}

export default async function measure(store: ScratchStore): Promise<Result[]> {
  const history = (n: number): Command[] =>
    Array.from({ length: ACTS_EACH }, (_, act) => payment("payments.refund", `${n}-${act}`));
  await fillFleet(store, CONVERSATIONS, { history });
  const postgres = postgresPrograms() ? [await onPostgres(store)] : [];
  return [await underATotal("SQLite", store), ...postgres, await millionRows(store)];
}
