import { randomUUID } from "node:crypto";
import { apiClient } from "@/lib/api/testing/api-client";

export const admin = apiClient();

type Client = typeof admin;

export const refund = (key: string, fields = {}) => ({
  type: "effect.begin",
  key,
  action: "payments.refund",
  target: "order/7",
  ...fields,
});

export const send = (on: string, command: object, as: Client = admin) =>
  as.send("POST", `/incarnations/${on}/commands`, command);

export const command = (on: string, body: object) => admin.post(`/incarnations/${on}/commands`, body);

/** What the gate says: its decision, or the code of its refusal. */
export async function gate(on: string, begin: object) {
  const { body } = await send(on, begin);
  return body.decision ?? body.code;
}

export async function pay(on: string, key: string, fields = {}) {
  await command(on, refund(key, fields));
  return command(on, { type: "effect.confirm", key, receipt: { card: "ends-4242" } });
}

export const promise = (on: string, id: string, fields = {}) =>
  command(on, {
    type: "commitment.create",
    id,
    creditor: "customer:1",
    subject: "order/7",
    terms: `terms of ${id}`,
    ...fields,
  });

export const agentOf = async (id: string) => admin.as((await command(id, { type: "credential.issue" })).token);

export async function operate(type: string, parent: string, fields = {}) {
  const made =
    type === "fork" ? { children: ["a", "b"].map((name) => ({ name, role: name })) } : { child: { name: type } };
  const { plan } = await admin.post("/operations", { type, parent, ...made, ...fields });
  return plan.children.map(({ id }: { id: string }) => id) as [string, string];
}

export async function standalone(fields = {}) {
  const id = randomUUID();
  await admin.post("/operations", {
    type: "activate",
    child: { id, name: "alone" },
    sponsor: "desk",
    scopes: ["*"],
    ...fields,
  });
  return id;
}

export async function newFleet(fields = {}) {
  const id = `fleet-${randomUUID()}`;
  await admin.post("/fleets", { id, name: "Refunds", sponsor: "support", scopes: ["payments.*"], ...fields });
  return {
    id,
    open: async (conversation: string = randomUUID()) =>
      (await admin.post(`/fleets/${id}/conversations`, { conversation })).lineageId as string,
    publish: (what: string, body: object) => admin.post(`/fleets/${id}/${what}`, body),
  };
}
