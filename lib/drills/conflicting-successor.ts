import { first } from "@/lib/contract/lists";
import { PAYMENT, REFUND, type Agent } from "./agent";
import { DRILL_REVIEWER, type Stage } from "./stage";
import { OPERATOR, REVIEWER, STEMMA } from "./trace";

const PROPOSITION = "risk tolerance";
const REVISIONS = { safety: 0.2, speed: 0.8 };

/** If the policy forbids a fork while the promise is open, the promise is kept first. */
async function fork(stage: Stage, parent: Agent): Promise<[safety: Agent, speed: Agent]> {
  const [safety, speed] = [`${stage.lineageId}.safety`, `${stage.lineageId}.speed`];
  const children = [
    { id: safety, name: "Safety", role: "safety" },
    { id: speed, name: "Speed", role: "speed" },
  ];
  const rules = [{ commitment: REFUND.id, rule: "shared" as const }];
  const { outcome } = await stage.request(
    { type: "fork", parent: parent.id, children, rules },
    "fork, sharing the promise",
  );
  if (outcome === "review") {
    stage.trace.refusal(OPERATOR, "fork-prohibited");
    await parent.pay({ key: "pay-1", discharges: REFUND.id });
    await stage.approve("fork", "the promise is kept", () => ({}));
  }
  return [await stage.enrol(safety, "Safety"), await stage.enrol(speed, "Speed")];
}

export async function conflictingSuccessor(stage: Stage): Promise<void> {
  const { trace } = stage;
  const parent = await stage.activate("Parent");
  await parent.promise(REFUND);
  await parent.prefer(PROPOSITION, 0.5, "A starting point.");
  const [safety, speed] = await fork(stage, parent);
  await safety.prefer(PROPOSITION, REVISIONS.safety, "Two orders went wrong.");
  await speed.prefer(PROPOSITION, REVISIONS.speed, "Customers leave when they wait.");

  const authority = { mint: [PAYMENT.action] };
  const parents = [safety.id, speed.id];
  const { outcome } = await speed.request({ type: "merge", parents, child: { name: "Merged" }, authority }, "merge us");
  trace.checkGate(outcome === "review", "an agent cannot merge on its own word");
  trace.answer(STEMMA, REVIEWER, "review this merge");

  const plan = await stage.approve("merge", "settle what is open", ({ findings }) => ({
    authority,
    resolutions: findings
      .filter(({ code }) => code === "preference-conflict")
      .map(({ id }) => ({ finding: id, rule: "deliberate", value: REVISIONS.safety, reason: "Mistakes cost more." })),
  }));

  const merged = await (await stage.enrol(first(plan.children).id, "Merged")).manifest();
  const preference = merged.preferences.find(({ proposition }) => proposition === PROPOSITION);
  const asserted = preference?.assertions.map(({ value }) => value) ?? [];
  const { by, rule } = preference?.reconciliation ?? {};
  trace.checkFact(
    parents.every((id) => merged.parents.includes(id)),
    "the child has both parents",
  );
  trace.checkFact(
    Object.values(REVISIONS).every((value) => asserted.includes(value)),
    "the child keeps both revisions",
  );
  trace.checkFact(
    by?.kind === "policy" || by?.name === DRILL_REVIEWER.actor.name,
    "the child names who reconciled them",
  );
  trace.checkFact(
    merged.commitments.some(({ id }) => id === REFUND.id) ||
      merged.effects.some(({ discharges }) => discharges === REFUND.id),
    "the child owes the promise, or has the payment that kept it",
  );
  trace.note(parent.lane, STEMMA, `Reconciled by ${by?.name} (${rule})`);
}
