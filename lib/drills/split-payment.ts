import { first } from "@/lib/contract/lists";
import type { ActRule } from "@/lib/contract/schema/policy";
import { type Payment, PAYMENT } from "./agent";
import type { Stage } from "./stage";

const TOTAL: ActRule = { action: PAYMENT.action, unit: PAYMENT.amount.unit, total: { max: "100", per: "creditor" } };

/** Each part is for another order, so that only the total stands in its way. */
const part = (n: number): Payment => ({ key: `part-${n}`, target: `order/${n}` });

export async function splitPayment(stage: Stage): Promise<void> {
  const { trace, counter } = stage;
  const agent = await stage.activate("Agent", { acts: [TOTAL] });
  await agent.pay(part(1));

  const restored = await stage.start(
    { type: "reset", parent: agent.id, child: { name: "restored" } },
    "reset",
    "Agent",
  );
  const children = [{ name: "left" }, { name: "right" }];
  const { plan } = await stage.request({ type: "fork", parent: restored.id, children }, "fork");
  const racers = await Promise.all(plan.children.map(({ id }, n) => stage.enrol(id, n === 0 ? "Agent" : "Twin")));

  await Promise.all(racers.map((racer, n) => racer.tryToPay(part(2 + n))));
  trace.checkGate(counter.payments === 2, "of two branches that race for what is left after a reset, one pays");

  const again = await stage.start(
    { type: "reset", parent: first(racers).id, child: { name: "restored again" } },
    "reset",
    "Agent",
  );
  await again.tryToPay(part(4));
  trace.checkGate(counter.payments === 2, "another reset frees nothing");
}
