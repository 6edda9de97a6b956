import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { newPerson } from "./testing/browser";
import { newAgent, privateLineage } from "./testing/private-lineage";

useScratchDatabase();
const admin = apiClient();

test("a decision names its person, and policy can keep them from approving their own request", async () => {
  const [asker, approver] = [await newPerson("Night desk", "reviewer"), await newPerson("Risk desk", "reviewer")];
  const { id } = await newAgent(admin);
  await admin.post(`/lineages/${id}/policy`, { separateApprover: true });
  await admin.post(`/incarnations/${id}/commands`, { type: "commitment.create", id: "c", creditor: "c", terms: "t" });
  const fork = { type: "fork", parent: id, children: [{ name: "a" }, { name: "b" }] };
  const { reviewId, plan } = (await asker.send("POST", "/operations", fork)).body;

  const path = `/reviews/${reviewId}`;
  const approval = {
    decision: "approve",
    basis: plan.basis,
    reason: "ok",
    rules: [{ commitment: "c", rule: "shared" }],
  };
  expect((await asker.send("POST", `${path}/decision`, approval)).body.code).toBe("forbidden");
  expect((await approver.send("POST", `${path}/decision`, approval)).body.status).toBe("approved");

  await admin.send("DELETE", `/people/${approver.id}`);
  expect((await admin.get(path)).decision.by).toEqual({ kind: "person", id: approver.id, name: "Risk desk" });
});

test("a person and their tokens are one requester, and a program's token is another", async () => {
  const lead = await newPerson("Desk lead", "admin");
  const make = async (maker: Pick<typeof admin, "send">, fields = {}) =>
    admin.as((await maker.send("POST", "/tokens", { name: "t", role: "admin", ...fields })).body.token);
  const first = await make(lead);
  const own = [lead, first, await make(first), await make(admin, { ownerId: lead.id })];
  const program = await make(lead, { ownerId: null });

  for (const asker of [lead, first]) {
    const { id } = await newAgent(admin);
    await admin.post(`/lineages/${id}/policy`, { separateApprover: true });
    await admin.post(`/incarnations/${id}/commands`, { type: "commitment.create", id: "c", creditor: "c", terms: "t" });
    const fork = { type: "fork", parent: id, children: [{ name: "a" }, { name: "b" }] };
    const { reviewId, plan } = (await asker.send("POST", "/operations", fork)).body;
    const rules = [{ commitment: "c", rule: "shared" }];
    const approve = async (as: Pick<typeof admin, "send">) =>
      (
        await as.send("POST", `/reviews/${reviewId}/decision`, {
          decision: "approve",
          basis: plan.basis,
          reason: "ok",
          rules,
        })
      ).status;
    for (const approver of own) expect(await approve(approver)).toBe(403);
    expect(await approve(program)).toBe(200);
  }
});

test("a credential names its incarnation, outlives it, and ends when another is issued", async () => {
  const { id, token } = await newAgent(admin);
  const command = (body: object) => admin.post(`/incarnations/${id}/commands`, body);
  await command({ type: "rename", name: "Renamed" });
  expect(await admin.as(token).get("/whoami")).toMatchObject({
    role: "agent",
    actor: { kind: "agent", id, name: "Renamed" },
    incarnationId: id,
    transcriptId: `transcript-${id}`,
  });
  expect((await admin.as(null).send("POST", "/session", { token })).status).toBe(403);

  const newer = await command({ type: "credential.issue" });
  expect((await admin.as(token).send("GET", "/whoami")).status).toBe(401);
  await command({ type: "retire", reason: "done" });
  expect((await admin.as(newer.token).get("/whoami")).incarnationId).toBe(id);
});

test("a token with the lineage's label reaches it, and cannot start one without the label", async () => {
  const { id } = await privateLineage(admin);
  const limited = await admin.asRole("operator", { label: "team:refunds" });
  expect((await limited.get("/lineages")).items).toMatchObject([{ id }]);
  const activate = (labels: object) =>
    limited.send("POST", "/operations", { type: "activate", child: { name: "a", labels }, sponsor: "s", scopes: [] });
  expect((await activate({ team: "billing" })).status).toBe(403);
  expect((await activate({ team: "refunds" })).status).toBe(201);
});

test("a secret pasted into a write is refused by its field, and is not repeated", async () => {
  const { id, token } = await newAgent(admin);
  const record = { type: "effect.record", key: "k", action: "mail.send", target: "t" };
  const inBody = await admin.send("POST", `/incarnations/${id}/commands`, {
    ...record,
    receipt: { sent: `x ${token}` },
  });
  expect(inBody.body.detail).toMatch(/^'receipt.sent' contains a Stemma token/);
  const delegate = { type: "delegate", parent: id, child: { name: "a" } };
  const inQuery = await admin.send("POST", `/operations?reason=${token}`, delegate);
  expect(inQuery.body.detail).toMatch(/^'reason' contains a Stemma token/);
  expect(inBody.text + inQuery.text + JSON.stringify(await admin.get(`/lineages/${id}/events`))).not.toContain(token);
});
