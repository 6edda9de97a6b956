import { beforeEach, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase({ perTest: true });
const api = apiClient();

const POLICY = { preferenceRules: [{ proposition: "tone", rule: "latest" }] };
const send = (id, command) => api.post(`/incarnations/${id}/commands`, command);
const preview = (policy) => api.post("/lineages/desk/policy/preview", policy);
const changesOf = async (policy) =>
  (await preview(policy)).scenarios.flatMap(({ kind, questions }) =>
    questions.filter(({ changed }) => changed).map(({ about, now, draft }) => [kind, about, now.text, draft.text]),
  );

beforeEach(async () => {
  const child = { id: "desk", name: "Desk" };
  await api.post("/operations", { type: "activate", child, sponsor: "ops", scopes: ["pay", "mail"], policy: POLICY });
  const children = [
    { id: "a", name: "A", role: "safety", scopes: ["pay"] },
    { id: "b", name: "B" },
  ];
  await api.post("/operations", { type: "fork", parent: "desk", children });
  await send("a", { type: "commitment.create", id: "c", creditor: "customer:1", terms: "Refund" });
  for (const [id, risk, tone] of [
    ["a", 0.25, "formal"],
    ["b", 0.75, "brief"],
  ]) {
    await send(id, { type: "preference.assert", proposition: "risk", value: risk, reason: "Seen." });
    await send(id, { type: "preference.assert", proposition: "tone", value: tone, reason: "Seen." });
  }
});

test("the present policy changes nothing, and a preview records nothing", async () => {
  const { seq } = await api.get("/lineages/desk");
  expect(await preview(POLICY)).toMatchObject({ policyVersion: 1, liveBranches: 2, changes: 0 });
  await preview({ mergeAuthority: "intersection" });
  expect(await api.get("/lineages/desk")).toMatchObject({ seq, policyVersion: 1 });
});

test("a fork rule is previewed as it then decides", async () => {
  const children = [{ id: "x", name: "X", role: "billing" }, { name: "Y" }];
  const { reviewId } = await api.post("/operations", { type: "fork", parent: "a", children });
  const draft = { ...POLICY, forkRules: [{ creditor: "customer:*", rule: "assigned", role: "billing" }] };
  expect(await changesOf(draft)).toEqual([
    ["reviews", "Fork A into X and Y", "1 finding to settle", "Ready to approve"],
    ["fork", "Refund (customer:1)", "Needs an owner", "Goes to the child with the role billing"],
  ]);
  await api.post("/lineages/desk/policy", draft);
  expect((await api.get(`/reviews/${reviewId}`)).plan).toMatchObject({ verdict: "permitted", duties: [{ to: "x" }] });
});

test("a new preference rule settles only the conflicts of later forks, and a changed one stops counting", async () => {
  const preferenceRules = [{ proposition: "risk", rule: "average" }];
  expect(await changesOf({ preferenceRules })).toEqual([
    ["merge", "Preference: tone", '"brief", by the rule latest', "Needs a reviewer"],
    ["later-merge", "Preference: risk", "Needs a reviewer", "0.5, by the rule average"],
  ]);
});

test("authority and repeats are previewed too", async () => {
  await send("b", { type: "effect.begin", key: "k", action: "mail", target: "customer:1" });
  expect(await changesOf({ ...POLICY, mergeAuthority: "intersection", repeatable: ["ma*"] })).toEqual([
    ["merge", "What the merged agent may do", "Must be stated", "Gets the scopes that all have: pay"],
    ["repeat", "mail", "Held as a possible repeat", "Goes ahead"],
  ]);
});

test("a suspended branch is previewed through its review", async () => {
  await api.post("/operations", { type: "copy", parent: "a", mode: "replica", sequencer: "q", child: { name: "A2" } });
  await api.send("POST", "/incarnations/a/commands", { type: "effect.begin", key: "k", action: "pay", target: "t" });
  expect(await changesOf({ forkRules: [{ rule: "shared" }] })).toEqual([
    ["reviews", "Replicas of A acted independently", "1 finding to settle", "Ready to approve"],
  ]);
});
