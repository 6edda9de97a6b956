import { randomUUID } from "node:crypto";

/** In every text of the lineage, and in none of its ids. An answer that holds it has shown the lineage. */
export const MARK = "confidential";
export const COMMIT = "c0ffee1234567890c0ffee1234567890c0ffee12";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests read answers freely
type Api = { post(path: string, body: unknown): Promise<any> };

/** A lineage with an overdue promise, two effects and a fork that waits for review. */
export async function privateLineage(admin: Api) {
  const id = randomUUID();
  const command = (body: object) => admin.post(`/incarnations/${id}/commands`, body);
  await admin.post("/operations", {
    type: "activate",
    child: { id, name: `${MARK} desk`, transcriptId: id, labels: { team: "refunds", project: MARK } },
    sponsor: MARK,
    scopes: ["payments.*"],
    identity: { text: MARK, author: MARK, constraints: [{ id: "c", text: MARK }] },
  });
  await command({
    type: "commitment.create",
    id: "promise",
    creditor: MARK,
    terms: MARK,
    dueAt: "2020-01-01T00:00:00Z",
  });
  await command({ type: "effect.begin", key: MARK, action: "payments.refund", target: MARK });
  await admin.send("POST", `/incarnations/${id}/commands`, {
    type: "effect.begin",
    key: "stopped",
    action: "mail.send",
    target: MARK,
  });
  await command({ type: "effect.record", key: "commit", action: "git.commit", target: MARK, refs: [COMMIT] });
  const children = [{ name: MARK }, { name: MARK }];
  const { reviewId } = await admin.post("/operations", { type: "fork", parent: id, children });
  return { id, reviewId: reviewId as string };
}

/** A fleet that has such a lineage. Both have the same id. */
export async function privateFleet(admin: Api) {
  const lineage = await privateLineage(admin);
  const identity = { text: MARK, author: MARK };
  await admin.post("/fleets", { id: lineage.id, name: MARK, sponsor: MARK, scopes: ["payments.*"], identity });
  await admin.post(`/fleets/${lineage.id}/lineages`, { lineage: lineage.id });
  return lineage;
}

/** The credential of an agent in a new lineage. */
export async function newAgent(admin: Api) {
  const id = randomUUID();
  const child = { id, name: "Another desk", transcriptId: `transcript-${id}`, labels: { team: "billing" } };
  await admin.post("/operations", { type: "activate", child, sponsor: "billing team", scopes: ["*"] });
  const { token } = await admin.post(`/incarnations/${id}/commands`, { type: "credential.issue" });
  return { id, token: token as string };
}
