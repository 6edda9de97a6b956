import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { Missing } from "@/lib/contract/state/missing";
import { rebuildStore } from "@/lib/service/audit/maintenance";
import {
  admin,
  agentOf,
  command,
  gate,
  newFleet,
  operate,
  refund,
  send,
  standalone,
} from "@/lib/service/fleets/testing/fleet";
import { closeDatabase, database, dialect } from "../database";
import { execute } from "../sql";
import { useScratchDatabase } from "../testing/scratch-database";
import { readLineage } from "./reader";
import { keepRecent, takeRecent } from "./recent";

useScratchDatabase();

/** Leaves this process remembering the lineage as it was before `work`. */
async function onAnotherServer(lineageId: string, work: () => Promise<unknown>) {
  const remembered = takeRecent(lineageId);
  await work();
  keepRecent(lineageId, remembered);
}

async function delegateAtDepth(root: string, depth: number) {
  let id = root;
  for (let level = 0; level < depth; level++)
    [id] = await operate("delegate", id, { child: { name: "helper", scopes: ["payments.*"] } });
  return id;
}

test("a revocation far above a delegate holds at once, whichever server took it", async () => {
  for (const through of [(_, work) => work(), onAnotherServer]) {
    const root = await standalone();
    const delegate = await delegateAtDepth(root, 12);
    expect(await gate(delegate, refund("first"))).toBe("proceed");
    await through(root, () => command(root, { type: "authority.revoke", reason: "It leaked." }));
    expect(await gate(delegate, refund("second", { target: "order/8" }))).toBe("authority-inactive");
  }
});

test("rows that were remembered from damaged tables are forgotten when another process rebuilds those", async () => {
  const id = await standalone();
  takeRecent(id);
  const damage = `UPDATE "Branch" SET "state" = REPLACE("state", '"revoked":false', '"revoked":true') WHERE "lineageId" = ?`;
  await execute(await database(), damage, [id]);
  expect(await gate(id, refund("k"))).toBe("authority-inactive");
  await onAnotherServer(id, () => rebuildStore(id));
  expect(await gate(id, refund("k"))).toBe("proceed");
});

test("a rule that is async, or that can never be satisfied, is refused", async () => {
  const id = await standalone();
  const ask = (rule) => readLineage(id, (reader) => reader.ask(rule));
  await expect(ask(async (facts) => facts.get("effect", "k"))).rejects.toThrow("must not be async");
  const insatiable = () => {
    throw new Missing([]);
  };
  await expect(ask(insatiable)).rejects.toThrow("still misses facts");
});

/** Puts a relay before PostgreSQL. Answers are held back, so that whatever does not wait for one travels together. */
async function countingRoundTrips() {
  const url = new URL(process.env.DATABASE_URL);
  const { hostname, port } = url;
  let trips = 0;
  const relay = createServer((client) => {
    const server = connect(Number(port), hostname).on("error", () => client.destroy());
    let held: Buffer[] | null = null;
    server.on("data", (chunk) => (held ? held.push(chunk) : client.write(chunk)));
    client.on("close", () => server.destroy()).on("error", () => {});
    client.on("data", (chunk) => {
      server.write(chunk);
      if (held) return;
      trips++;
      held = [];
      setTimeout(() => {
        client.write(Buffer.concat(held));
        held = null;
      }, 20);
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  await closeDatabase();
  vi.stubEnv("DATABASE_URL", Object.assign(url, { port: relay.address().port }).href);
  onTestFinished(async () => {
    await closeDatabase();
    vi.unstubAllEnvs();
    relay.close();
  });
  return async (work: () => Promise<unknown>) => {
    const before = trips;
    await work();
    return trips - before;
  };
}

test("the gate takes three round trips to PostgreSQL, in a fleet and at any depth", async ({ skip }) => {
  skip(dialect() !== "postgresql", "SQLite is in this process");
  const root = await standalone();
  const ids = [root, await (await newFleet()).open(), await delegateAtDepth(root, 12)];
  const agents = await Promise.all(ids.map(agentOf));
  const tripsOf = await countingRoundTrips();
  await admin.get("/health");
  const decide = async (n: number, key: string) =>
    expect((await send(ids[n], refund(key, { target: key }), agents[n])).body.decision).toBe("proceed");

  for (const n of ids.keys()) {
    await decide(n, `first ${n}`);
    expect(await tripsOf(() => decide(n, `second ${n}`))).toBe(3);
  }
  takeRecent(root);
  expect(await tripsOf(() => decide(2, "on a server that is new to it"))).toBeLessThanOrEqual(6);
});
