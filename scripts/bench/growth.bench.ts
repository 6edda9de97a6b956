import { randomUUID } from "node:crypto";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { gateClient } from "./gate-load";
import { atMostTimes, sideBySide, startServer, timed, percentile, type Result, type Server } from "./harness";

// Costs that must not grow with what a lineage has open, or has been through.

async function operate({ api }: Server, request: object): Promise<string[]> {
  const { outcome, plan } = await api.post("/operations", request);
  if (outcome !== "committed") throw new Error(`Not committed: ${JSON.stringify(plan.findings)}`);
  return plan.children.map(({ id }: { id: string }) => id);
}

async function single(server: Server, request: object): Promise<string> {
  const [id = ""] = await operate(server, { child: { name: "desk" }, ...request });
  return id;
}

const activate = (server: Server): Promise<string> =>
  single(server, { type: "activate", sponsor: "support", scopes: ["payments.*"] });

async function owing(server: Server, promises: number): Promise<string> {
  const id = await activate(server);
  for (let n = 0; n < promises; n++) {
    const promise = { type: "commitment.create", id: `c${n}`, creditor: `customer ${n}`, terms: `Refund order ${n}` };
    await server.api.post(`/incarnations/${id}/commands`, promise);
  }
  return id;
}

/** How much `work` adds to the rows and indexes of the store, in kB. */
async function stored({ store }: Server, work: () => Promise<unknown>): Promise<number> {
  const file = new Sqlite(join(store.env.STEMMA_DATA_DIR, "stemma.db"), { readonly: true });
  const size = (): number => Number(file.prepare("SELECT SUM(payload) FROM dbstat").pluck().get());
  const before = size();
  await work();
  const added = size() - before;
  file.close();
  return added / 1000;
}

async function storage(server: Server): Promise<Result[]> {
  const results: Result[] = [];
  const delegations = [];
  for (const promises of [200, 2000]) {
    let parent = await owing(server, promises);
    const handOff = async (headers: Record<string, string>): Promise<void> => {
      const response = await fetch(`${server.url}/api/v1/operations`, {
        method: "POST",
        headers: { authorization: `Bearer ${server.token}`, ...headers },
        body: JSON.stringify({
          type: "handoff",
          parent,
          child: { name: "desk" },
          document: { scope_state: "Going on." },
        }),
      });
      parent = (await response.json()).plan.children[0].id;
    };
    const what = `a handoff with an \`Idempotency-Key\`, at ${promises.toLocaleString("en-GB")} open promises`;
    const baseline = await stored(server, () => handOff({}));
    const value = await stored(server, () => handOff({ "idempotency-key": randomUUID() }));
    results.push(atMostTimes(2, { what, value, against: "without a key", baseline, unit: "kB" }));

    const delegateAndRetire = async (): Promise<void> => {
      const delegate = await single(server, { type: "delegate", parent, child: { name: "helper", scopes: [] } });
      await server.api.post(`/incarnations/${delegate}/commands`, { type: "retire", reason: "Done." });
    };
    delegations.push(await stored(server, delegateAndRetire));
  }
  const [baseline = 0, value = 0] = delegations;
  const what = "a delegate and its retirement, at 2,000 open promises";
  return [...results, atMostTimes(1.1, { what, value, against: "at 200", baseline, unit: "kB" })];
}

async function depth(server: Server): Promise<Result[]> {
  const gateAt = async (levels: number): Promise<() => Promise<void>> => {
    let parent = await activate(server);
    for (let level = 0; level < levels; level++)
      parent = await single(server, { type: "delegate", parent, child: { name: "helper", scopes: ["payments.*"] } });
    return gateClient(server, parent);
  };
  const gates = { 1: await gateAt(1), 100: await gateAt(100), 250: await gateAt(250) };
  const times = await sideBySide<string>(gates, { rounds: 300, warmUp: 300 });
  return ["100", "250"].map((levels) =>
    atMostTimes(1.5, {
      what: `the gate at delegation depth ${levels}`,
      value: times[levels] ?? NaN,
      against: "at depth 1",
      baseline: times[1] ?? NaN,
    }),
  );
}

/** Each call forks one branch, and merges a child of it into the other. It answers with the time of that merge. */
async function syncing(server: Server, rounds: number): Promise<() => Promise<number>> {
  const fork = (parent: string): Promise<string[]> =>
    operate(server, { type: "fork", parent, children: [{ name: "one" }, { name: "other" }] });
  let [follower = "", leader = ""] = await fork(await activate(server));
  const sync = async (): Promise<number> => {
    const [next = "", messenger = ""] = await fork(leader);
    leader = next;
    const merge = { type: "merge", parents: [follower, messenger], authority: { select: follower } };
    return timed(async () => (follower = await single(server, merge)));
  };
  for (let round = 0; round < rounds; round++) await sync();
  return sync;
}

async function merges(server: Server): Promise<Result> {
  const many = await syncing(server, 300);
  const times = { few: [] as number[], many: [] as number[] };
  for (let round = 0; round < 15; round++) {
    const few = await syncing(server, 10);
    times.few.push(await few());
    times.many.push(await many());
  }
  return atMostTimes(1.5, {
    what: "a merge after 300 rounds of one branch syncing from another",
    value: percentile(times.many, 50),
    against: "after 10",
    baseline: percentile(times.few, 50),
  });
}

export default async function measure(): Promise<Result[]> {
  const server = await startServer();
  try {
    return [...(await storage(server)), ...(await depth(server)), await merges(server)];
  } finally {
    await server.stop();
  }
}
