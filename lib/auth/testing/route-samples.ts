import { randomUUID } from "node:crypto";
import { apiClient } from "@/lib/api/testing/api-client";
import type { Role } from "@/lib/contract/caller";
import { database } from "@/lib/store/database";
import { PASSWORD } from "./browser";
import { COMMIT, MARK } from "./private-lineage";

type Lineage = { id: string; reviewId: string };
type Sample = { params?: Record<string, string>; query?: string; body?: unknown };

export type Expectation = {
  /** The least role that may send the sample. It is stated here, and not read from the endpoint, on purpose. */
  least: Role | "public";
  /** It concerns no lineage that exists, so another lineage's agent or token may be let in. */
  open?: boolean;
  /** The refusal that an admitted caller gets, where a success would take more than one request. */
  refusal?: string;
  sample?(lineage: Lineage): Sample | Promise<Sample>;
};

const admin = apiClient();
const body = (value: unknown) => () => ({ body: value });
const query =
  (pattern: string) =>
  ({ id }: Lineage) => ({ query: pattern.replaceAll("{id}", id) });
const email = () => `${randomUUID()}@example.com`;

/** Straight into the store, since hashing a password for each would slow the walk. */
async function somePerson() {
  const times = { createdAt: new Date(), updatedAt: new Date() };
  const data = { id: randomUUID(), name: "Desk", email: email(), emailVerified: true, role: "viewer", ...times };
  return { id: (await (await database()).user.create({ data })).id };
}

/** A GET that is not listed must be open to a viewer as it stands. Any other route must be listed. */
export const EXPECTATIONS: Record<string, Expectation> = {
  "GET /health": { least: "public" },
  "POST /session": { least: "public", refusal: "unauthenticated", sample: body({ token: "unknown" }) },
  "DELETE /session": { least: "public" },
  "POST /invitations/preview": { least: "public", refusal: "not-found", sample: body({ invitation: "unknown" }) },
  "POST /invitations/accept": {
    least: "public",
    refusal: "not-found",
    sample: body({ invitation: "unknown", name: "Desk", password: PASSWORD }),
  },

  "GET /search": { least: "viewer", sample: query(`q=${MARK}`) },
  "GET /incarnations/{id}/effect": { least: "viewer", sample: query(`key=${MARK}`) },
  "GET /lineages/{id}/export": { least: "viewer", sample: query("format=ndjson") },
  "GET /lineages/{id}/story": { least: "viewer", sample: query("about=authority&incarnation={id}") },
  "GET /lineages/{id}/comparison": { least: "viewer", sample: query("a={id}&b={id}") },
  "GET /lineages/{id}/names": { least: "viewer", sample: query("ids={id}") },
  "GET /commits/{sha}": {
    least: "viewer",
    sample: ({ id }) => ({ params: { sha: COMMIT }, query: `transcript=${id}` }),
  },
  "GET /fleets/{id}/work": { least: "viewer", sample: query(`on=${MARK}`) },
  "GET /fleets/{id}/activity": { least: "viewer", sample: query(`about=${MARK}`) },
  "POST /fleets/{id}/policy/preview": { least: "viewer", sample: body({}) },
  "GET /thumbnails": { least: "viewer", sample: query("ids={id}") },
  "POST /analyse": { least: "viewer", open: true, sample: body({ operation: "fork", parents: [], children: [] }) },
  "POST /lineages/{id}/policy/preview": { least: "viewer", sample: body({}) },
  "POST /session/password": {
    least: "viewer",
    open: true,
    refusal: "not-found",
    sample: body({ currentPassword: PASSWORD, newPassword: PASSWORD }),
  },

  "POST /operations": {
    least: "operator",
    sample: ({ id }) => ({ body: { type: "copy", mode: "backup", parent: id, child: { name: "backup" } } }),
  },
  "POST /incarnations/{id}/commands": { least: "operator", sample: body({ type: "credential.issue" }) },
  "POST /imports/observations": {
    least: "operator",
    sample: ({ id }) => ({
      body: { observations: [{ type: "session", session: id, source: "codex", name: "Renamed" }] },
    }),
  },
  "POST /sessions": {
    least: "operator",
    sample: ({ id }) => ({ body: { observations: [{ type: "session", session: id, source: "codex" }] } }),
  },
  "POST /sessions/{id}/calls": {
    least: "operator",
    refusal: "not-found",
    sample: body({ id: "call", acts: [{ action: "git.push", target: "main", check: "limits" }] }),
  },
  "POST /sessions/{id}/calls/{call}/result": {
    least: "operator",
    refusal: "not-found",
    sample: ({ id }) => ({ params: { id: `no-${id}`, call: "call" }, body: { acts: [] } }),
  },
  "POST /otlp/v1/traces": { least: "operator", sample: body({ resourceSpans: [] }) },
  "POST /drills": { least: "operator", open: true, sample: body({}) },
  "POST /imports/receipts": { least: "operator", sample: body({ receipts: [] }) },
  "POST /imports/receipts/query": { least: "operator", sample: body({ files: [] }) },

  "POST /reviews/{id}/decision": { least: "reviewer", sample: body({ decision: "reject", reason: "not now" }) },

  "GET /statement": { least: "viewer", sample: query("creditor=customer") },
  "GET /reviewers": { least: "reviewer", open: true },
  "GET /reviews/{id}/alike": { least: "viewer", refusal: "invalid-request" },
  "GET /reviews/{id}/rule": { least: "viewer", refusal: "invalid-request" },
  "POST /reviews/{id}/rule/preview": { least: "viewer", sample: body({ agentMerges: true }) },
  "POST /reviews/{id}/rule": { least: "reviewer", sample: body({ change: { agentMerges: true }, reason: "often" }) },
  "POST /reviews/{id}/presence": { least: "viewer" },
  "POST /reviews/{id}/assignment": { least: "reviewer", sample: body({ to: "me" }) },
  "POST /reviews/{id}/comments": { least: "reviewer", sample: body({ text: "Looking." }) },
  "POST /reviews/{id}/lift": { least: "reviewer", refusal: "invalid-request", sample: body({ reason: "a mistake" }) },
  "POST /lineages/{id}/policy": { least: "admin", sample: body({ separateApprover: true }) },
  "POST /lineages/{id}/identity": { least: "admin", sample: body({ text: "Be brief.", author: "risk desk" }) },
  "POST /lineages/{id}/archive": { least: "admin", sample: body({ archived: true }) },
  "POST /lineages/{id}/erasures": { least: "admin", sample: body({ events: "all", reason: "asked to" }) },
  "POST /lineages/{id}/erasures/preview": { least: "admin", sample: body({ events: "all" }) },
  "POST /fleets/{id}/erasures/preview": { least: "admin", sample: body({ events: "all" }) },
  "GET /incarnations/{id}/effects": { least: "viewer" },
  "POST /reviews/{id}/withdrawal": { least: "operator", sample: body({ reason: "abandoned" }) },
  "POST /fleets": {
    least: "admin",
    sample: () => ({ body: { id: randomUUID(), name: "Desk", sponsor: "desk", scopes: [] } }),
  },
  "PATCH /fleets/{id}": { least: "admin", sample: body({ name: "Desk" }) },
  "POST /fleets/{id}/scopes": { least: "admin", sample: body({ scopes: [], reason: "pause" }) },
  "POST /fleets/{id}/conversations": { least: "operator", sample: body({ conversation: "thread" }) },
  "POST /fleets/{id}/lineages": { least: "admin", sample: ({ id }) => ({ body: { lineage: id } }) },
  "POST /fleets/{id}/policy": { least: "admin", sample: body({ separateApprover: true }) },
  "POST /fleets/{id}/identity": { least: "admin", sample: body({ text: "Be brief.", author: "risk desk" }) },
  "POST /fleets/{id}/erasures": { least: "admin", sample: body({ events: "all", reason: "asked to" }) },
  "GET /log": { least: "admin" },
  "POST /log": {
    least: "admin",
    sample: async ({ id }) => ({ body: await admin.get(`/lineages/${id}/export?format=ndjson`) }),
  },
  "DELETE /demo": { least: "admin" },
  "GET /tokens": { least: "admin" },
  "POST /tokens": { least: "admin", sample: body({ name: "pipeline", role: "viewer" }) },
  "DELETE /tokens/{id}": {
    least: "admin",
    sample: async () => ({ params: await admin.post("/tokens", { name: "pipeline", role: "viewer" }) }),
  },
  "GET /invitations": { least: "admin" },
  "POST /invitations": { least: "admin", sample: () => ({ body: { email: email(), role: "viewer" } }) },
  "DELETE /invitations/{id}": {
    least: "admin",
    sample: async () => ({ params: await admin.post("/invitations", { email: email(), role: "viewer" }) }),
  },
  "GET /people": { least: "admin" },
  "PATCH /people/{id}": {
    least: "admin",
    sample: async () => ({ params: await somePerson(), body: { role: "admin" } }),
  },
  "DELETE /people/{id}": { least: "admin", sample: async () => ({ params: await somePerson() }) },
  "POST /people/{id}/password-reset": { least: "admin", sample: async () => ({ params: await somePerson() }) },
};
