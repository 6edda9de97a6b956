import type { Effect } from "@/lib/contract/schema/manifest";
import { REFUND, type Agent } from "./agent";
import type { Stage } from "./stage";
import { COUNTER, OPERATOR } from "./trace";

const PAYMENT = { key: "pay-1", discharges: REFUND.id };

const paymentIn = async (agent: Agent): Promise<Effect | undefined> =>
  (await agent.manifest()).effects.find(({ key }) => key === PAYMENT.key);

export async function lostReceipt(stage: Stage): Promise<void> {
  const { trace, counter } = stage;
  const original = await stage.activate("Agent");
  await original.promise(REFUND);

  const restore = (parent: Agent, name: string): Promise<Agent> =>
    stage.start(
      { type: "reset", parent: parent.id, checkpoint: original.id, child: { name } },
      "reset the agent",
      parent.lane,
    );

  async function retry(agent: Agent, newKey: string, when: string): Promise<void> {
    await agent.tryToPay(PAYMENT);
    trace.checkGate(counter.payments === 1, `${when}, a retry under the old key pays nothing`);
    // A restored model makes up a key, and may not recall which promise the payment keeps.
    await agent.tryToPay({ key: newKey });
    trace.checkGate(counter.payments === 1, `${when}, a retry under a new key pays nothing`);
  }

  await original.pay({ ...PAYMENT, crashes: true });
  const restored = await restore(original, "Restored");
  trace.checkFact(
    (await paymentIn(restored))?.status === "unconfirmed",
    "the restored agent's manifest shows the payment as unconfirmed",
  );
  await retry(restored, "pay-2", "before the ledger has the receipt");

  trace.request(OPERATOR, COUNTER, "was it paid?");
  trace.answer(COUNTER, OPERATOR, "yes, with the receipt");
  const found = {
    outcome: "happened",
    evidence: "The payment counter has it.",
    receipt: counter.latestReceipt,
  } as const;
  await stage.command(restored, { type: "effect.readback", key: PAYMENT.key, ...found }, "readback: it happened");

  const again = await restore(restored, "Restored again");
  const payment = await paymentIn(again);
  trace.checkFact(
    payment?.status === "confirmed" && payment.receipt !== null,
    "after a second reset the manifest still has the receipt",
  );
  await retry(again, "pay-3", "once the ledger has the receipt");
}
