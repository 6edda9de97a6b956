import { inspect } from "node:util";
import { type Plan, Stemma } from ".";
import { build } from "esbuild";
import { describe, expect, test, vi } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { commandSchema } from "@/lib/contract/schema/commands";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { activated, all, client, losing } from "./testing/clients";

useScratchDatabase();

const promise = { id: "refund", creditor: "customer", terms: "Refund 40 EUR" };
const children = [{ name: "safety" }, { name: "billing" }];
const approve = ({ id, plan }: { id: string; plan: Plan }, answers: object) =>
  client().decide(id, { decision: "approve", basis: plan.basis, reason: "agreed", ...answers });

test("it imports nothing at run time", async () => {
  const { metafile } = await build({
    entryPoints: ["lib/client/index.ts"],
    bundle: true,
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((file) => !file.startsWith("lib/client/"))).toEqual([]);
});

test("there is a method for every command", async () => {
  const sent = new Set();
  const { id } = await activated();
  const agent = await client({
    fetch: (url, init) => (init.body && sent.add(JSON.parse(init.body as string).type), apiClient().fetch(url, init)),
  }).agent(id);
  const act = { action: "payments.refund", target: "order/1" };

  for (const id of ["a", "b", "c"]) await agent.promise({ ...promise, id });
  expect(await agent.assign({ id: "a", reason: "its own" })).toMatchObject({ debtors: [id] });
  expect(await agent.discharge({ id: "a", evidence: "paid" })).toMatchObject({ status: "discharged" });
  expect(await agent.violate({ id: "b", reason: "no stock" })).toMatchObject({ status: "violated" });
  expect(await agent.release({ id: "c", evidence: "by mail" })).toMatchObject({ status: "released" });
  expect(await agent.prefer({ proposition: "tone", value: "warm", reason: "asked" })).toMatchObject({ value: "warm" });
  expect(await agent.beginEffect({ key: "k", ...act })).toMatchObject({ decision: "proceed" });
  expect(await agent.doubtEffect({ key: "k", attempt: 1, evidence: "504" })).toMatchObject({ doubt: "504" });
  const absent = { key: "k", attempt: 1, outcome: "absent", evidence: "none" } as const;
  expect(await agent.readBackEffect(absent)).toMatchObject({ status: "absent" });
  expect(await agent.confirmEffect({ key: "k", receipt: 7 })).toMatchObject({ receipt: 7 });
  expect(await agent.correctEffect({ key: "k", reason: "declined" })).toMatchObject({ status: "absent" });
  expect(await agent.recordEffect({ key: "r", ...act })).toMatchObject({ ungated: true });
  expect(await agent.narrowAuthority({ scopes: [] })).toMatchObject({ scopes: [] });
  expect(await agent.revokeAuthority({ reason: "leak" })).toMatchObject({ status: "revoked" });
  expect(await agent.grantAuthority({ scopes: ["*"], reason: "fixed" })).toMatchObject({ status: "active" });
  expect(await agent.rename({ name: "desk" })).toMatchObject({ name: "desk" });
  expect(await agent.bindTranscript({ transcriptId: "t-1" })).toMatchObject({ transcriptId: "t-1" });
  expect(await agent.preamble()).toContain("t-1");
  expect(await agent.issueCredential()).toMatch(/^stemma_agent_/);
  expect(await agent.retire({ reason: "done" })).toMatchObject({ status: "retired" });

  expect(sent).toEqual(new Set(commandSchema.options.map((option) => option.shape.type.value)));
});

describe("operations", () => {
  test("each child speaks with a credential of its own", async () => {
    const { agent, id } = await activated();
    const helper = await agent.delegate({ child: { name: "helper" } });
    const { original, copy } = await agent.copy({ mode: "backup", child: { name: "backup" } });
    const restored = await original.reset({ checkpoint: copy.id });
    const next = await restored.handoff({ document: { scope_state: "queue" } });
    const [safety, billing] = await next.fork({ children });

    for (const child of [helper, safety, billing]) {
      const made = await Promise.all([1, 2].map((n) => child.promise({ ...promise, id: `${child.id}-${n}` })));
      expect(made.map(({ cause }) => cause.by.id)).toEqual([child.id, child.id]);
    }
    const names = (await all(client().incarnations(id))).map(({ name }) => name);
    expect(names).toEqual(["refunds", "helper", "backup", "refunds", "refunds", "safety", "billing"]);
  });

  test("a fork and a merge wait for their reviews", async () => {
    const { agent } = await activated();
    await agent.promise(promise);
    let approval;
    const rules = [{ commitment: "refund", rule: "shared" }];
    const [safety, billing] = await agent.fork(
      { children },
      { onReview: (review) => void setTimeout(() => (approval = approve(review, { rules })), 150) },
    );
    expect(await approval).toMatchObject({ status: "approved" });

    const merged = await safety.merge(
      { with: [billing], child: { name: "desk" } },
      { onReview: (review) => approve(review, { authority: { mint: ["payments.refund"] } }) },
    );
    expect(await merged.discharge({ id: "refund", evidence: "paid" })).toMatchObject({ status: "discharged" });
  });

  test("a rejection throws with its reason, and an abort leaves the review open", async () => {
    const { agent, id } = await activated();
    await agent.promise(promise);
    const stop = new AbortController();
    const waiting = agent.fork({ children }, { signal: stop.signal, onReview: () => stop.abort(new Error("later")) });
    await expect(waiting).rejects.toThrow("later");
    expect(await all(client().reviews({ lineage: id, status: "open" }))).toHaveLength(1);

    const onReview = ({ id }: { id: string }) => client().decide(id, { decision: "reject", reason: "not today" });
    await expect(agent.fork({ children }, { onReview })).rejects.toMatchObject({
      code: "review-rejected",
      message: "The fork was rejected: not today",
    });
  });

  test("the wait for a review outlasts an outage", async () => {
    const { agent, operated } = await activated();
    await agent.promise(promise);
    const { reviewId } = await client().request({ type: "fork", parent: operated.id, children });
    let calls = 0;
    async function fetch(url: string, init: RequestInit) {
      if (++calls !== 2) return apiClient().fetch(url, init);
      await client().decide(reviewId ?? "", { decision: "reject", reason: "no" });
      throw new TypeError("fetch failed");
    }
    expect(await client({ fetch, retries: 0 }).waitForReview(reviewId ?? "")).toMatchObject({ status: "rejected" });
  });

  test("a replica without a sequencer gives both children of its fork", async () => {
    const { agent } = await activated();
    const { original, copy } = await agent.copy({ mode: "replica", child: { name: "twin" } });
    expect(await original.manifest()).toMatchObject({ name: "refunds", operation: "fork", status: "active" });
    expect(await copy.manifest()).toMatchObject({ name: "twin", operation: "fork" });
  });

  test("current follows handoffs, but not a fork", async () => {
    const { operated } = await activated();
    const last = await (await operated.reset()).handoff({ document: { scope_state: "" } });
    expect((await operated.current()).id).toBe(last.id);
    await last.fork({ children });
    await expect(operated.current()).rejects.toMatchObject({ code: "incarnation-inactive" });
  });

  test("a preview records nothing, and a credential starts no lineage", async () => {
    const { id, token } = await activated();
    expect(await client().preview({ type: "fork", parent: id, children })).toMatchObject({ verdict: "permitted" });
    expect((await client().lineage(id)).counts.incarnations).toBe(1);
    const reborn = client({ token }).activate({ child: { name: "new" }, sponsor: "me", scopes: ["*"] });
    await expect(reborn).rejects.toThrow("recorded");
  });
});

describe("retries", () => {
  test("a write whose answer is lost happens once", async () => {
    const labels = { test: "lost-answer" };
    const request = { child: { name: "once", labels }, sponsor: "support", scopes: [] };
    const { id } = await client({ fetch: losing("answer", "activate") }).activate(request);
    await (await client({ fetch: losing("answer", "commitment.create") }).agent(id)).promise(promise);
    await (await client({ fetch: losing("answer", "reset") }).agent(id)).reset();
    const lineages = await all(client().lineages({ label: ["test:lost-answer"] }));
    expect(lineages).toMatchObject([{ id, counts: { incarnations: 2, openCommitments: 1 } }]);
  });

  test("a child whose credential is lost on the way gets another", async () => {
    const agent = await (await activated()).connect({ fetch: losing("answer", "credential.issue") });
    const next = await agent.reset();
    expect(await next.preamble()).toContain(next.id);
  });

  test("a failing or silent server is tried again, and a refusal is not", async () => {
    const fetch = vi
      .fn(apiClient().fetch)
      .mockResolvedValueOnce(new Response("Bad gateway", { status: 502 }))
      .mockImplementationOnce((_url, init) => sleepUntilAborted(init?.signal));
    await expect(client({ fetch, timeoutMs: 50 }).lineage("none")).rejects.toMatchObject({ code: "not-found" });
    expect(fetch).toHaveBeenCalledTimes(3);
  });
});

const sleepUntilAborted = (signal?: AbortSignal | null) =>
  new Promise<never>((_resolve, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));

test("mistakes in the set-up are named, and the token is never shown", async () => {
  expect(() => new Stemma({ token: "" })).toThrow("needs a token");
  expect(() => new Stemma({ token: "t", url: "localhost:3000" })).toThrow("must be an address");
  await expect(client().agent()).rejects.toThrow("no agent's credential");
  await expect(client({ fetch: async () => new Response("<html>") }).whoami()).rejects.toMatchObject({
    code: "not-stemma",
  });
  const { agent, token } = await activated();
  expect(inspect([agent, client({ token })], { depth: 9, showHidden: true })).not.toContain(token);
});

test("a list runs through its pages", async () => {
  const { operated, id } = await activated();
  await operated.fork({ children: Array.from({ length: 120 }, (_, n) => ({ name: `worker ${n}` })) });
  expect(await all(client().incarnations(id, { status: "active" }))).toHaveLength(120);
  expect(await all(client().search("worker", { lineage: id }))).toHaveLength(120);
});
