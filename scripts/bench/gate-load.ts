import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { percentile, type Server, timed } from "./harness";

export const CLIENTS = 32;

const REQUESTS_EACH = 40;
/** The rates go on rising for some thousands of requests, as the servers' code is compiled. */
const WARM_UP_ROUNDS = 5;
const LOAD_ROUNDS = 7;

export type Client = () => Promise<void>;

const connections = new Agent({ keepAlive: true });

/** Not `fetch`, whose own cost would be much of both sides and flatter the ratio. */
export function posting(url: string, token: string, bodyFor: (key: string) => object, expected: string): Client {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return async () => {
    const body = JSON.stringify(bodyFor(randomUUID()));
    const [response] = await once(request(url, { method: "POST", headers, agent: connections }).end(body), "response");
    const answer = await text(response);
    if (response.statusCode >= 300 || !answer.includes(expected)) throw new Error(`${url} answered ${answer}`);
  };
}

/** The lease outlasts the benchmark, so that no alerts are written meanwhile. */
export const refund = (key: string): object => ({
  type: "effect.begin",
  key,
  action: "payments.refund",
  target: `order/${key}`,
  leaseSeconds: 86_400,
});

/** Asks the gate as an incarnation, with a credential of its own. */
export async function gateClient({ api, url }: Server, id: string): Promise<Client> {
  const { token } = await api.post(`/incarnations/${id}/commands`, { type: "credential.issue" });
  return posting(`${url}/api/v1/incarnations/${id}/commands`, token, refund, '"proceed"');
}

/** An agent with a lineage of its own, in no fleet. */
export async function newAgent(server: Server): Promise<Client> {
  const child = { id: randomUUID(), name: "refunds desk" };
  await server.api.post("/operations", { type: "activate", child, sponsor: "support", scopes: ["payments.*"] });
  return gateClient(server, child.id);
}

async function ratePerSecond(clients: Client[]): Promise<number> {
  const work = async (client: Client): Promise<void> => {
    for (let sent = 0; sent < REQUESTS_EACH; sent++) await client();
  };
  return (clients.length * REQUESTS_EACH * 1000) / (await timed(() => Promise.all(clients.map(work))));
}

/** Each crowd's median rate. The crowds take turns, so that a noisy machine slows all alike. */
export async function ratesSideBySide<Name extends string>(
  crowds: Record<Name, Client[]>,
): Promise<Record<Name, number>> {
  const runs = (Object.keys(crowds) as Name[]).map((name) => ({ name, rates: [] as number[] }));
  for (let round = 0; round < WARM_UP_ROUNDS + LOAD_ROUNDS; round++) {
    for (const { name, rates } of runs) rates.push(await ratePerSecond(crowds[name]));
  }
  return Object.fromEntries(
    runs.map(({ name, rates }) => [name, percentile(rates.slice(WARM_UP_ROUNDS), 50)]),
  ) as Record<Name, number>;
}
