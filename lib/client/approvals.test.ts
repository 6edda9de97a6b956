import { expect, test, vi } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { activated, client } from "./testing/clients";

useScratchDatabase();

const refund = { key: "1", action: "payments.refund", target: "order/1" };
const asking = () => activated({ policy: { acts: [{ action: "*", approve: true }] } });

test("effect() waits for an approval, and then acts once", async () => {
  const { agent } = await asking();
  const pay = vi.fn(() => "paid");
  async function onReview({ id }) {
    expect(pay).not.toHaveBeenCalled();
    const { plan } = await client().review(id);
    void client().decide(id, { decision: "approve", basis: plan.basis, reason: "fine" });
  }
  expect([await agent.effect(refund, pay, { onReview }), await agent.effect(refund, pay)]).toEqual(["paid", "paid"]);
  expect(pay).toHaveBeenCalledOnce();
});

test.each([
  ["approval-denied", (id) => client().decide(id, { decision: "reject", reason: "no" })],
  ["review-obsolete", (id) => apiClient().post(`/reviews/${id}/withdrawal`, { reason: "abandoned" })],
])("it ends with %s, and does not act", async (code, end) => {
  const { agent } = await asking();
  const pay = vi.fn();
  await expect(agent.effect(refund, pay, { onReview: ({ id }) => end(id) })).rejects.toMatchObject({ code });
  expect(pay).not.toHaveBeenCalled();
});
