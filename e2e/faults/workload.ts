import { randomUUID } from "node:crypto";
import { digest } from "../../lib/contract/digest";
import { expect, type Api } from "../support";

export const newChild = (name: string) => ({ id: `${name}-${randomUUID()}`, name });
export const refund = (key: string) => ({
  type: "effect.begin",
  key,
  action: "payments.refund",
  target: `order/${key}`,
});

export async function activate(api: Api): Promise<string> {
  const child = newChild("desk");
  await api.post("/operations", { type: "activate", child, sponsor: "support", scopes: ["payments.*"] });
  return child.id;
}

/** What the server has said yes to in one lineage, and the forks that it was asked for, answered or not. */
export interface Promised {
  lineageId: string;
  incarnations: string[];
  commitments: string[];
  effects: string[];
  forks: { parent: string; children: string[] }[];
}

export function nothingYet(lineageId: string): Promised {
  return { lineageId, incarnations: [lineageId], commitments: [], effects: [], forks: [] };
}

/** One agent promises, pays and forks until a request fails, and that failure is thrown. */
export async function workUntilFailure(api: Api, agent: string, promised: Promised, acknowledged: () => void) {
  for (;;) {
    const key = randomUUID();
    const command = (body) => api.post(`/incarnations/${agent}/commands`, body).then(acknowledged);
    await command({ type: "commitment.create", id: key, creditor: `customer:${key}`, terms: "refund" });
    promised.commitments.push(key);
    await command({ ...refund(key), discharges: key });
    promised.effects.push(key);
    await command({ type: "effect.confirm", key, receipt: { paid: true } });

    const children = ["a", "b", "c"].map(newChild);
    const ids = children.map(({ id }) => id);
    promised.forks.push({ parent: agent, children: ids });
    const { outcome } = await api.post("/operations", { type: "fork", parent: agent, children });
    expect(outcome).toBe("committed");
    promised.incarnations.push(...ids);
    acknowledged();
    agent = ids[0];
  }
}

/** Nothing acknowledged is lost, nothing is half done, and the log's chain is whole. */
export async function expectIntact(api: Api, promised: Promised) {
  const [incarnations, commitments, effects, events] = await Promise.all(
    ["incarnations", "commitments", "effects", "events"].map((list) =>
      api.list(`/lineages/${promised.lineageId}/${list}`),
    ),
  );
  const statusOf = new Map([...incarnations, ...commitments].map(({ id, status }) => [id, status]));
  const keys = new Set(effects.map(({ key }) => key));
  expect([...promised.incarnations, ...promised.commitments].filter((id) => !statusOf.has(id))).toEqual([]);
  expect(promised.effects.filter((key) => !keys.has(key))).toEqual([]);

  const log = JSON.stringify(events);
  const halfForks = promised.forks.filter(({ parent, children }) => {
    const traces = [
      statusOf.get(parent) !== "active",
      ...children.flatMap((id) => [statusOf.has(id), log.includes(id)]),
    ];
    return traces.includes(true) && traces.includes(false);
  });
  expect(halfForks).toEqual([]);
  const halfPayments = effects.filter(
    ({ key, status }) => (status === "confirmed") !== (statusOf.get(key) === "discharged"),
  );
  expect(halfPayments).toEqual([]);

  const broken = events.filter(
    ({ hash, salt, data, ...rest }, index) =>
      rest.seq !== index + 1 ||
      rest.prev !== (events[index - 1]?.hash ?? null) ||
      rest.dataDigest !== digest([salt, data]) ||
      hash !== digest(rest),
  );
  expect(broken).toEqual([]);
}
