import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { newFleet } from "../testing/fleet";
import { connect } from ".";

useScratchDatabase();

test.each([
  ["untouched", () => undefined, "paid"],
  ["revoked", (agent) => agent.revokeAuthority({ reason: "Off the job" }), "scope-missing"],
  ["narrowed", (agent) => agent.narrowAuthority({ scopes: ["mail.send"] }), "scope-missing"],
])("a delegate that was %s has as much after another process took it for a stray", async (_, change, expected) => {
  const { options } = await newFleet();
  const stemma = connect(options);
  const effect = () => ({ action: "payments.refund", target: "order/7" });
  const given = { refund: stemma.gate({ execute: () => "paid" }, { effect }), self: { execute: () => stemma.agent() } };
  async function execute() {
    const { tools } = stemma.delegate("Billing", { tools: given });
    await change(await tools.self.execute({}, { toolCallId: "self" }));
    await connect(options).agent("chat");
    return tools.refund.execute({}, { toolCallId: "refund" }).catch(({ code }) => code);
  }
  const { tools } = stemma.conversation("chat", { tools: { billing: { execute } } });
  expect(await tools.billing.execute({}, { toolCallId: "billing" })).toBe(expected);
});
