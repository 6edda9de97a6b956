import { test, expect } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import {
  admin,
  operate,
  command,
  newFleet,
  promise,
  standalone,
  pay,
  gate,
  refund,
  send,
  agentOf,
} from "./testing/fleet";

useScratchDatabase();

const LATEST = { preferenceRules: [{ proposition: "*", rule: "latest" }] };
const identity = (text: string) => ({ text, author: "lead" });
const types = async (id: string) => (await admin.get(`/lineages/${id}/events`)).items.map(({ type }) => type);

async function diverge(root: string) {
  const parents = await operate("fork", root);
  for (const [value, id] of parents.entries())
    await command(id, { type: "preference.assert", proposition: "tone", value, reason: "seen" });
  const merge = { type: "merge", parents, child: { name: "one" }, alreadyMet: true };
  return async () => (await admin.post("/operations?dryRun=true", merge)).plan.verdict;
}

test("a conversation has one lineage, is counted once, and is found by its key", async () => {
  const { id, open } = await newFleet();
  const lineages = await Promise.all(Array.from({ length: 6 }, () => open("chat 7/ü")));
  await admin.post(`/fleets/${id}/conversations`, { conversation: "thread-9", name: "A lamp" });
  expect(new Set(lineages).size).toBe(1);
  expect((await admin.get(`/fleets/${id}`)).counts.conversations).toBe(2);
  expect((await admin.get(`/lineages?fleet=${id}&conversation=chat 7/ü`)).items).toMatchObject([
    { id: lineages[0], fleetId: id },
  ]);
  expect((await admin.get(`/search?fleet=${id}&q=thread-9`)).items).toMatchObject([{ title: "A lamp" }]);
  expect((await admin.get("/lineages?standalone=true&unlisted=true")).items).toEqual([]);
});

test("an unknown fleet and another fleet's token are told the cure", async () => {
  const [mine, theirs] = [await newFleet(), await newFleet()];
  const open = (as: typeof admin, id: string) => as.send("POST", `/fleets/${id}/conversations`, { conversation: "t" });
  expect((await open(admin, "refnuds")).body.detail).toMatch(/no fleet 'refnuds'.*make it/);
  const app = await admin.asRole("operator", { fleet: mine.id });
  expect((await open(app, theirs.id)).body).toMatchObject({
    code: "not-found",
    detail: expect.stringContaining(`confined to the fleet '${mine.id}'`),
  });
  expect((await app.get("/fleets")).items).toMatchObject([{ id: mine.id }]);
  const merge = { type: "merge", parents: [await mine.open(), await theirs.open()], child: { name: "one" } };
  expect((await app.send("POST", "/operations", merge)).status).toBe(404);
  expect((await admin.send("POST", "/tokens", { name: "app", role: "operator", fleet: "refnuds" })).status).toBe(404);
});

test("what the fleet publishes holds at once, and is taken in before a lineage's next event", async () => {
  const { open, publish } = await newFleet();
  await publish("identity", identity("one"));
  await publish("identity", identity("two"));
  const root = await open();
  const before = await types(root);
  await publish("policy", LATEST);
  await publish("identity", identity("three"));

  const versions = { policyVersion: 2, identityVersion: 3 };
  expect([await admin.get(`/incarnations/${root}`), await admin.get(`/lineages/${root}`)]).toMatchObject([
    versions,
    versions,
  ]);
  expect((await admin.get(`/lineages/${root}/policy?order=desc&limit=1`)).items).toMatchObject([{ policy: LATEST }]);
  expect(await admin.get(`/incarnations/${root}/preamble`)).toContain("version 3\n\nthree");
  expect(await types(root)).toEqual(before);
  await promise(root, "p");
  expect(await types(root)).toEqual([...before, "policy.published", "identity.revised", "commitment.made"]);
  expect(await admin.get(`/lineages/${root}`)).toMatchObject(versions);
});

test("an open review follows the fleet's policy, and is approved on the basis that was shown", async () => {
  const { id, open, publish } = await newFleet();
  const root = await open();
  await promise(root, "p");
  await operate("fork", root);
  const listed = async () => (await admin.get(`/reviews?fleet=${id}&brief=true`)).items[0];
  expect((await listed()).findings).toHaveLength(1);
  await publish("policy", { forkRules: [{ rule: "shared" }] });
  const { id: reviewId, findings } = await listed();
  const { basis } = (await admin.get(`/reviews/${reviewId}`)).plan;
  expect(findings).toEqual([]);
  expect((await admin.post(`/reviews/${reviewId}/decision`, { decision: "approve", basis, reason: "ok" })).status).toBe(
    "approved",
  );
});

test("a rule counts from when the fleet published it, and anew if it was gone for a while", async () => {
  const { id, open, publish } = await newFleet();
  const [early, late] = [await diverge(await open()), await open()];
  await publish("policy", LATEST);
  const verdict = await diverge(late);
  const joiner = await standalone();
  const joinersVerdict = await diverge(joiner);
  await admin.post(`/fleets/${id}/lineages`, { lineage: joiner });
  expect([await early(), await verdict(), await joinersVerdict()]).toEqual(["blocked", "permitted", "permitted"]);
  await publish("policy", {});
  await publish("policy", LATEST);
  expect(await verdict()).toBe("blocked");
});

test("a lineage joins with its past, goes on from its own version numbers, and never leaves", async () => {
  const { id, open } = await newFleet({ identity: identity("the fleet's") });
  const old = await standalone({ identity: identity("its own") });
  await pay(old, "k");
  await promise(old, "p");
  for (const round of [1, 2])
    expect(await admin.post(`/fleets/${id}/lineages`, { lineage: old }), `${round}`).toEqual({ lineageId: old });

  expect(await admin.get(`/incarnations/${old}/preamble`)).toContain("version 2\n\nthe fleet's");
  expect(await gate(await open(), refund("k"))).toBe("possible-repeat");
  expect((await promise(await open(), "p")).commitment.contested).toBe(true);
  expect((await admin.send("POST", `/fleets/${(await newFleet()).id}/lineages`, { lineage: old })).body.code).toBe(
    "fleet-governed",
  );
  expect((await admin.send("POST", `/lineages/${old}/identity`, identity("mine"))).body.code).toBe("fleet-governed");
});

test("once a pause is answered no permit is recorded, and nothing is lost by it", async () => {
  const { id, open, publish } = await newFleet();
  const conversations = await Promise.all(Array.from({ length: 8 }, () => open()));
  const racing = Promise.all(conversations.map((on) => gate(on, refund("k", { target: on }))));
  await publish("scopes", { scopes: [], reason: "incident" });
  const permits = (await admin.get(`/effects?fleet=${id}`)).items.length;
  expect((await racing).filter((answer) => answer === "proceed")).toHaveLength(permits);

  const [child] = await operate("fork", await open());
  expect((await send(child, refund("k"))).body.detail).toContain("is paused");
  expect((await admin.get(`/incarnations/${child}`)).authority).toMatchObject({ scopes: ["*"], ceiling: [] });
  await publish("scopes", { scopes: (await admin.get(`/fleets/${id}`)).scopesBeforePause, reason: "over" });
  expect(await gate(child, refund("k"))).toBe("proceed");
});

test("a runtime's merge keeps the branches' authority and cannot be rejected; its fork can be withdrawn", async () => {
  const root = await (await newFleet()).open();
  const parents = await operate("fork", root, {
    children: [
      { name: "a", scopes: ["payments.*"] },
      { name: "b", scopes: ["mail.send"] },
    ],
  });
  for (const id of parents) await promise(id, id);
  const { reviewId: fork } = await admin.post("/operations", {
    type: "fork",
    parent: parents[0],
    children: [{ name: "x" }, { name: "y" }],
  });
  for (const reason of ["abandoned", "again"])
    expect(await admin.post(`/reviews/${fork}/withdrawal`, { reason })).toEqual({ status: "obsolete" });

  const merge = { type: "merge", parents, child: { name: "one" }, alreadyMet: true };
  expect((await (await agentOf(parents[0])).send("POST", "/operations", merge)).status).toBe(403);
  const { reviewId, plan } = await admin.post("/operations", merge);
  expect(plan.children[0].authority.scopes).toEqual(["payments.*", "mail.send"]);
  expect(
    (await admin.send("POST", `/reviews/${reviewId}/decision`, { decision: "reject", reason: "no" })).body.detail,
  ).toContain("already met");
});

test("the labels of conversations are offered as filters only to a token of their fleet", async () => {
  const fleet = await newFleet();
  await admin.post(`/fleets/${fleet.id}/conversations`, { conversation: "a", labels: { thread: "a" } });
  await standalone({ child: { name: "alone", labels: { team: "alone" } } });
  const { token } = await admin.post("/tokens", { name: "app", role: "operator", fleet: fleet.id });
  const everywhere = (await admin.get("/overview/filters")).labels;
  expect(everywhere).toContain("team:alone");
  expect(everywhere).not.toContain("thread:a");
  expect((await admin.as(token).get("/overview/filters")).labels).toEqual(["thread:a"]);
});

test("a draft of the fleet's policy is previewed once for each kind of decision, with every change listed", async () => {
  const fleet = await newFleet();
  for (let n = 0; n < 7; n++) {
    const id = await fleet.open(`thread-${n}`);
    await promise(id, "refund", { subject: `order/${n}` });
    await pay(id, "pay", { target: `order/${n}` });
  }
  const preview = async (policy: object) => {
    const { changes, scenarios } = await admin.post(`/fleets/${fleet.id}/policy/preview`, policy);
    return [changes, ...scenarios.map(({ kind, questions, omitted }) => [kind, questions.length, omitted])];
  };
  expect(await preview({ repeatable: ["payments.*"] })).toEqual([1, ["repeat", 1, 0], ["fork", 5, 2]]);
  expect(await preview({ forkRules: [{ rule: "shared" }] })).toEqual([7, ["fork", 7, 0], ["repeat", 1, 0]]);
});
