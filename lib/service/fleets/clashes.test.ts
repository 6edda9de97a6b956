import { test, expect } from "vitest";
import { ADMIN } from "@/lib/contract/testing/world";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { sendCommand } from "../commands";
import { admin, command, newFleet, promise, send, gate, refund, operate, agentOf } from "./testing/fleet";

useScratchDatabase();

const review = (id: string) => admin.get(`/reviews/${id}`);
const statusOf = async (lineage: string) =>
  (await admin.get(`/lineages/${lineage}/commitments`)).items.map(({ status, contested }) =>
    contested ? "contested" : status,
  );
const release = (on: string, id: string) => command(on, { type: "commitment.release", id, evidence: "they agreed" });

async function settle(id: string, drop: object[], fields = {}) {
  const { plan } = await review(id);
  const resolutions = [{ finding: plan.findings[0].id, drop, reason: "first come" }];
  return admin.send("POST", `/reviews/${id}/decision`, {
    decision: "approve",
    basis: plan.basis,
    reason: "checked",
    resolutions,
    ...fields,
  });
}

async function clash() {
  const { open } = await newFleet();
  const [older, newer] = [await open("older thread"), await open()];
  await promise(older, "p", { exclusive: true, creditor: "customer:older", terms: "older terms" });
  const { reviewId } = await promise(newer, "p");
  return { open, older, newer, reviewId };
}

test.each([
  ["one creditor", {}, {}, true],
  ["two creditors", {}, { creditor: "customer:2" }, false],
  ["an exclusive first", { exclusive: true }, { creditor: "customer:2" }, true],
  ["an exclusive second", {}, { creditor: "customer:2", exclusive: true }, true],
  ["two subjects", {}, { subject: "order/8" }, false],
  ["no subject", { subject: null }, { subject: null }, false],
  ["a minor first", { consequential: false }, {}, false],
  ["a minor second", {}, { consequential: false }, false],
])("promises with %s", async (_, first, second, clashes) => {
  const { open } = await newFleet();
  await promise(await open(), "a", first);
  const { commitment, reviewId } = await promise(await open(), "b", second);
  expect([commitment.contested, reviewId !== null]).toEqual([clashes, clashes]);
});

test.each([
  [29, true],
  [31, false],
])("a promise that was kept %i days ago", async (days, clashes) => {
  const { open } = await newFleet();
  const older = await open();
  await promise(older, "a");
  await sendCommand(
    ADMIN,
    older,
    { type: "commitment.discharge", id: "a", evidence: "paid" },
    { at: new Date(Date.now() - days * 86_400_000).toISOString() },
  );
  expect((await promise(await open(), "b")).commitment.contested).toBe(clashes);
});

test("of promises that race, only the first is uncontested", async () => {
  const { open } = await newFleet();
  const conversations = await Promise.all(Array.from({ length: 6 }, () => open()));
  const answers = await Promise.all(conversations.map((id) => promise(id, "p")));
  expect(answers.filter(({ reviewId }) => !reviewId)).toHaveLength(1);
});

test("the newer promise is held and the older is not; saying it again finds the same review", async () => {
  const { older, newer, reviewId } = await clash();
  const discharge = { type: "commitment.discharge", id: "p", evidence: "sent" };
  expect((await send(newer, discharge)).body).toMatchObject({ code: "commitment-contested", reviewId });
  expect(await gate(newer, refund("k", { discharges: "p" }))).toBe("commitment-contested");
  expect((await promise(newer, "p")).reviewId).toBe(reviewId);
  await expect(promise(newer, "p", { terms: "other terms" })).rejects.toThrow("duplicate-id");
  expect((await send(older, discharge)).status).toBe(200);
  expect((await review(reviewId)).status).toBe("open");
});

test("it outlives a fork and a merge, and cannot be rejected or withdrawn", async () => {
  const { newer, reviewId } = await clash();
  const parents = await operate("fork", newer, { rules: [{ commitment: "p", rule: "shared" }] });
  await admin.post("/operations", { type: "merge", parents, child: { name: "one" }, alreadyMet: true });
  for (const [route, body] of [
    ["decision", { decision: "reject" }],
    ["withdrawal", {}],
  ])
    expect(
      (await admin.send("POST", `/reviews/${reviewId}/${route}`, { ...body, reason: "no" })).body.detail,
    ).toContain("can only be approved");
  expect((await settle(reviewId, [])).status).toBe(200);
  expect(await statusOf(newer)).toEqual(["active"]);
});

test("a decision changes both logs or neither, and becomes its record", async () => {
  const { older, newer, reviewId } = await clash();
  const drop = { lineage: older, commitment: "p", as: "violated" };
  expect((await settle(reviewId, [{ ...drop, lineage: undefined }])).body.detail).toContain("name the 'lineage'");
  expect((await settle(reviewId, [drop], { basis: "old" })).body.code).toBe("stale-basis");
  expect([await statusOf(older), await statusOf(newer)]).toEqual([["active"], ["contested"]]);

  await settle(reviewId, [drop]);
  expect([await statusOf(older), await statusOf(newer)]).toEqual([["violated"], ["active"]]);
  const { status, plan } = await review(reviewId);
  expect([status, plan.findings]).toEqual(["approved", []]);
  expect(plan.settled).toMatchObject([
    {
      because: "Settled by Admin: first come",
      sides: [
        { lineageId: newer, fate: "kept" },
        { lineageId: older, fate: "violated" },
      ],
    },
  ]);
});

test("neither agent can read the other conversation, before the decision or after", async () => {
  const { older, newer, reviewId } = await clash();
  const [olderAgent, newerAgent] = [await agentOf(older), await agentOf(newer)];
  const allOf = async (agent: typeof admin, id: string) =>
    JSON.stringify(await Promise.all(["/reviews", `/lineages/${id}/events`, `/incarnations/${id}`].map(agent.get)));
  const secrets = new RegExp(`${older}|older|their consent`);
  expect((await newerAgent.get(`/reviews/${reviewId}`)).plan.findings[0].sides[1].elsewhere).toEqual({
    subject: "order/7",
    status: "active",
  });
  expect(await allOf(newerAgent, newer)).not.toMatch(secrets);
  await settle(reviewId, [{ lineage: older, commitment: "p", as: "released", evidence: "their consent" }]);
  expect(await allOf(newerAgent, newer)).not.toMatch(secrets);
  expect(await allOf(olderAgent, older)).not.toMatch(new RegExp(`${newer}|${reviewId}|customer:1|first come`));
});

test("it turns obsolete once its promise, or the last of its rivals, has gone by other means", async () => {
  const { open, older, newer, reviewId } = await clash();
  const newest = await open();
  const third = (await promise(newest, "p")).reviewId;
  await release(older, "p");
  expect([(await review(reviewId)).status, (await review(third)).status]).toEqual(["obsolete", "open"]);
  await command(newer, { type: "commitment.violate", id: "p", reason: "no stock" });
  expect([(await review(third)).status, await statusOf(newest)]).toEqual(["obsolete", ["active"]]);

  const own = await clash();
  await release(own.newer, "p");
  expect((await review(own.reviewId)).status).toBe("obsolete");
});

test("a decision that drops another clash's sides closes that one too", async () => {
  const { open, older, newer, reviewId } = await clash();
  const third = (await promise(await open(), "p")).reviewId;
  await settle(
    reviewId,
    [older, newer].map((lineage) => ({ lineage, commitment: "p", as: "violated" })),
  );
  expect((await review(third)).status).toBe("obsolete");
});

test("releases that race each other and new promises leave no clash open without a rival", async () => {
  const { open } = await newFleet();
  const conversations = await Promise.all(Array.from({ length: 6 }, () => open()));
  const [last, ...earlier] = conversations;
  for (const id of earlier) await promise(id, "p");
  await Promise.all([promise(last, "p"), ...earlier.map((id) => release(id, "p"))]);
  expect(await statusOf(last)).toEqual(["active"]);
});

test("what a delegate hands up is compared with its delegator's, once", async () => {
  const root = await (await newFleet()).open();
  await promise(root, "refund");
  const [delegate] = await operate("delegate", root);
  expect((await promise(delegate, "replacement")).reviewId).toBeNull();
  await command(delegate, { type: "retire", reason: "returned" });
  const [{ id, kind }, ...others] = (await admin.get(`/reviews?lineage=${root}`)).items;
  expect([kind, others, await statusOf(root)]).toEqual(["clash", [], ["active", "contested"]]);

  await settle(id, []);
  const parents = await operate("fork", root, {
    rules: ["refund", "replacement"].map((commitment) => ({ commitment, rule: "shared" })),
  });
  expect(
    (await admin.post("/operations", { type: "merge", parents, child: { name: "one" }, alreadyMet: true })).outcome,
  ).toBe("committed");
});
