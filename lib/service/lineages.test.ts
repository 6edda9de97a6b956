import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { child } from "@/lib/contract/testing/given";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();
const api = apiClient();

const activation = (fields = {}) => ({
  type: "activate",
  child: child(randomUUID(), fields),
  sponsor: "desk",
  scopes: ["*"],
});
const activate = async (fields = {}) => (await api.post("/operations", activation(fields))).plan.children[0].id;
const send = (id: string, type: string, fields = {}) => api.post(`/incarnations/${id}/commands`, { type, ...fields });
const promise = (on: string, id: string, fields = {}) =>
  send(on, "commitment.create", { id, creditor: "customer:1", terms: "refund", ...fields });
const forkOf = (parent: string) => ({ type: "fork", parent, children: [{ name: "a" }, { name: "b" }] });

async function everyPage(path: string) {
  const items = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await api.get(`${path}&limit=2${cursor && `&cursor=${cursor}`}`);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

describe("races", () => {
  test("of eight forks of one parent, one commits", async () => {
    const root = await activate();
    const answers = await Promise.all(Array.from({ length: 8 }, () => api.send("POST", "/operations", forkOf(root))));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(7).fill(409)]);
  });

  test("of several lineages that want one id, one gets it", async () => {
    const roots = await Promise.all([activate(), activate(), activate()]);
    const wanted = child(randomUUID());
    const answers = await Promise.all(
      roots.map((parent) => api.send("POST", "/operations", { type: "delegate", parent, child: wanted })),
    );
    expect(answers.map(({ body }) => body.outcome ?? body.code).sort()).toEqual([
      "committed",
      "duplicate-id",
      "duplicate-id",
    ]);
  });

  test("an activation that is sent four times at once under one key happens once", async () => {
    const request = { ...activation(), child: { name: "once" } };
    const answers = await Promise.all(
      Array.from({ length: 4 }, () => api.send("POST", "/operations", request, { "idempotency-key": "k" })),
    );
    expect(new Set(answers.map(({ status, text }) => `${status} ${text}`)).size).toBe(1);
    expect((await api.get("/search?q=once")).items).toHaveLength(1);
  });
});

test("a decided review stays as it was decided, whatever happens afterwards", async () => {
  const root = await activate();
  await promise(root, "refund");
  const { reviewId, plan } = await api.post("/operations", forkOf(root));
  const to = plan.children[1].id;
  const approval = {
    decision: "approve",
    basis: plan.basis,
    reason: "has the scope",
    rules: [{ commitment: "refund", rule: "assigned", to }],
  };
  const decided = await api.post(`/reviews/${reviewId}/decision`, approval);
  await send(to, "commitment.discharge", { id: "refund", evidence: "paid" });
  await api.post("/operations", forkOf(to));

  const review = await api.get(`/reviews/${reviewId}`);
  expect(review).toMatchObject({
    status: "approved",
    decision: { reason: "has the scope" },
    request: { rules: approval.rules },
  });
  expect(review.plan).toEqual(decided.plan);
  expect(review.plan.children[1].commitments[0].cause.because).toMatch(/^Assigned .* Reason: has the scope$/);
  expect((await api.get(`/reviews?lineage=${root}`)).items).toEqual([review]);
  expect(await api.get(`/incarnations/${to}/origin`)).toMatchObject({
    reviewId,
    reason: "has the scope",
    facts: decided.plan.facts,
  });
});

test("a manifest can be read as of any event since it was made", async () => {
  const root = await activate();
  const { commitment } = await promise(root, "refund");
  await send(root, "commitment.discharge", { id: "refund", evidence: "paid" });
  const owedAt = async (seq: number) => (await api.get(`/incarnations/${root}?asOf=${seq}`)).commitments.length;
  const made = commitment.cause.seq;

  expect([await owedAt(made - 1), await owedAt(made), await owedAt(made + 1), await owedAt(999)]).toEqual([0, 1, 0, 0]);
  expect((await api.send("GET", `/incarnations/${root}?asOf=1`)).status).toBe(404);
});

test("lists page in both directions, and filter by what blocks a review now", async () => {
  const root = await activate({ labels: { team: "a:b" } });
  for (const id of "abcde") await promise(root, id);
  for (const name of "xyz") await api.post("/operations", { ...forkOf(root), children: [{ name }, { name }] });
  const ids = async (path: string) => (await everyPage(path)).map(({ id }) => id);

  expect(await ids(`/lineages/${root}/commitments?order=desc`)).toEqual([..."edcba"]);
  expect(await ids("/lineages?label=team:a:b")).toEqual([root]);
  expect(await ids(`/reviews?lineage=${root}&finding=effect-unconfirmed`)).toEqual([]);
  await send(root, "effect.begin", { key: "1", action: "pay.refund", target: "order/1" });
  expect(await ids(`/reviews?lineage=${root}&finding=effect-unconfirmed`)).toEqual(
    await ids(`/reviews?lineage=${root}`),
  );
  expect((await api.send("GET", `/lineages/${root}/events?cursor=nonsense`)).body.detail).toMatch(/^cursor/);
});

test("search finds by any word, once, and takes its query as text", async () => {
  const root = await activate({ name: "Night shift, 100% nightly" });
  await promise(root, "c1", { subject: "order/7734" });
  await send(root, "effect.record", { key: "commit", action: "git.commit", target: "shop", refs: ["9c0ffee12"] });
  const found = async (q: string) =>
    (await everyPage(`/search?lineage=${root}&q=${encodeURIComponent(q)}`)).map(({ id }) => id);

  expect(await Promise.all(["NIGHT", "shift", "100%", "7734", "9c0ffee", "9c0ffee12abcdef"].map(found))).toEqual([
    [root],
    [root],
    [root],
    ["c1"],
    ["commit"],
    ["commit"],
  ]);
  expect(await Promise.all(["%", "n_ght", "' OR 1=1", "9c0ff"].map(found))).toEqual([[], [], [], []]);
  await send(root, "rename", { name: "Day crew" });
  expect([await found("shift"), await found("crew")]).toEqual([[], [root]]);
});
