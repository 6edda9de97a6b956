import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { activated, all, client } from "./testing/clients";

useScratchDatabase();

const refund = { key: "refund", action: "payments.refund", target: "order/7", for: "customer:1" };
const promise = { id: "refund", creditor: "customer:1", terms: "Refund 40 EUR" };

async function fleetCalled(id: string) {
  const admin = client();
  await admin.createFleet({ id, name: id, sponsor: "support", scopes: ["payments.*"] });
  const app = client({ token: (await admin.createToken({ name: id, role: "operator", fleet: id })).token });
  return { admin, app, agent: await app.agent((await app.openConversation(id, { conversation: "t" })).lineageId) };
}

test("what is published to a fleet reaches its conversations", async () => {
  const { admin, agent } = await fleetCalled("published");
  expect(await admin.publishFleetPolicy("published", { repeatable: ["mail.*"] })).toEqual({ version: 2 });
  await admin.reviseFleetIdentity("published", { text: "You are the desk.", author: "support" });
  await admin.setFleetScopes("published", { scopes: [], reason: "Pause" });

  expect(await agent.policy()).toEqual({ repeatable: ["mail.*"] });
  expect(await agent.preamble()).toContain("You are the desk.");
  await expect(agent.beginEffect(refund)).rejects.toMatchObject({ code: "scope-missing" });
  expect(await all(admin.fleets())).toContainEqual(await admin.fleet("published"));
});

test("a lineage joins with its past, and lists keep to a fleet", async () => {
  const { admin, agent } = await fleetCalled("joined");
  const [joining, outside] = [await activated(), await activated()];
  for (const { agent: earlier } of [joining, outside]) {
    await earlier.promise(promise);
    await earlier.effect(refund, () => "paid");
  }
  await admin.joinFleet("joined", joining.id);

  const fleet = { fleet: "joined" };
  expect(await all(admin.findEffects({ ...fleet, for: "customer:1" }))).toMatchObject([{ lineageId: joining.id }]);
  expect(await all(admin.findCommitments(fleet))).toMatchObject([{ lineageId: joining.id }]);
  expect(await all(admin.lineages({ ...fleet, conversation: "t" }))).toMatchObject([{ id: agent.id }]);
  await expect(agent.beginEffect(refund)).rejects.toMatchObject({ code: "possible-repeat" });
});

test("a fork that waits can be withdrawn", async () => {
  const { app, agent } = await fleetCalled("withdrawn");
  await agent.promise(promise);
  const { reviewId } = await app.request({ type: "fork", parent: agent.id, children: [{ name: "a" }, { name: "b" }] });
  expect(await app.withdrawReview(reviewId, { reason: "Not needed" })).toEqual({ status: "obsolete" });
  expect(await all(app.reviews({ fleet: "withdrawn", status: "open" }))).toEqual([]);
});

test("a corrected effect is absent, and its promise is owed again", async () => {
  const { agent, operated } = await activated();
  await agent.promise(promise);
  await agent.effect({ ...refund, discharges: "refund" }, () => "declined");
  expect(await operated.correctEffect({ key: "refund", reason: "It was declined" })).toMatchObject({
    status: "absent",
  });
  expect((await agent.manifest()).commitments).toMatchObject([{ id: "refund", status: "active" }]);
});
