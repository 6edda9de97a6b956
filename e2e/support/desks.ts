import { randomUUID } from "node:crypto";
import type { Api } from "./api";

const SCOPES = ["payments.refund", "mail.send"];

export const command = (api: Api, id: string, body: object) => api.post(`/incarnations/${id}/commands`, body);

export function promise(api: Api, debtor: string, id: string, terms: string, more: object = {}) {
  return command(api, debtor, { type: "commitment.create", id, terms, creditor: `customer/${id}`, ...more });
}

export async function agentOf(api: Api, id: string) {
  return api.as((await command(api, id, { type: "credential.issue" })).token);
}

/** A new lineage whose one agent owes nothing. Its id is also the agent's. */
export async function emptyDesk(api: Api, more: object = {}) {
  const id = `desk-${randomUUID()}`;
  const child = { id, name: "night shift" };
  await api.post("/operations", { type: "activate", child, sponsor: "refunds", scopes: SCOPES, ...more });
  return id;
}

/** Two promises need an owner at a fork, and policy gives the third to the service. */
export async function busyDesk(api: Api) {
  const id = await emptyDesk(api, { policy: { forkRules: [{ creditor: "auditors", rule: "service" }] } });
  await promise(api, id, "refund", "Refund 40 EUR", { subject: "order/7" });
  await promise(api, id, "call", "Call back by Friday");
  await promise(api, id, "audit", "Keep the audit trail", { creditor: "auditors" });
  return id;
}

export function forkOf(id: string) {
  const children = ["safety", "billing"].map((name) => ({ id: `${id}.${name}`, name }));
  return { type: "fork", parent: id, children };
}

/** The agent asks for a fork, and suggests that billing takes the refund. */
export async function waitingFork(api: Api) {
  const id = await busyDesk(api);
  const rules = [{ commitment: "refund", rule: "assigned", to: `${id}.billing` }];
  const { reviewId } = await (await agentOf(api, id)).post("/operations", { ...forkOf(id), rules });
  return { id, reviewId, safety: `${id}.safety`, billing: `${id}.billing` };
}

/** Branches that revised one preference differently, and promised a refund and a replacement for one order. */
export async function divergedDesk(api: Api, names = ["safety", "speed"], more: object = {}) {
  const id = await emptyDesk(api, more);
  const prefer = (holder: string, value: number, reason: string, evidence?: string) =>
    command(api, holder, { type: "preference.assert", proposition: "risk tolerance", value, reason, evidence });
  await prefer(id, 0.5, "the desk's default");
  const children = names.map((name) => ({ id: `${id}.${name}`, name }));
  await api.post("/operations", { type: "fork", parent: id, children });

  const [safety, speed] = [`${id}.safety`, `${id}.speed`];
  await prefer(safety, 0.2, "medical orders went wrong twice", "incidents 14 and 19");
  await prefer(speed, 0.8, "customers leave after two minutes");
  const order = { creditor: "customer/1042", subject: "order/7" };
  await promise(api, safety, "refund", "Refund 40 EUR", order);
  await promise(api, speed, "replace", "Send a replacement", order);
  const merge = {
    type: "merge",
    parents: children.map((child) => child.id),
    child: { id: `${id}.one`, name: "one desk" },
  };
  return { id, safety, speed, merge };
}

export async function waitingMerge(api: Api) {
  const desk = await divergedDesk(api);
  const { reviewId } = await api.post("/operations", desk.merge);
  return { ...desk, reviewId, merged: desk.merge.child.id };
}

/** The ids of what a manifest lists as owed by its own branch. */
export async function owedBy(api: Api, id: string) {
  const { commitments } = await api.get(`/incarnations/${id}`);
  const own = commitments.filter(({ holding }: { holding: string }) => holding !== "service");
  return own.map((commitment: { id: string }) => commitment.id).sort();
}
