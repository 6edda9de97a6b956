import { first } from "@/lib/contract/lists";
import { REFUND } from "./agent";
import type { Stage } from "./stage";
import { REVIEWER, STEMMA } from "./trace";

const BY_A = { key: "pay-a", discharges: REFUND.id };
const BY_B = { key: "pay-b", discharges: REFUND.id };

export async function duplicateAuthor(stage: Stage): Promise<void> {
  const { trace, counter } = stage;
  const a = await stage.activate("Replica A");
  await a.promise(REFUND);
  const b = await stage.start(
    { type: "copy", parent: a.id, mode: "replica", sequencer: "queue", child: { name: "Replica B" } },
    "add replica B",
    "Replica B",
  );

  trace.note(a.lane, STEMMA, "The sequencer is lost");
  await a.tryToPay(BY_A);
  await b.tryToPay(BY_B);
  trace.checkGate(counter.payments === 0, "neither replica pays without a sequence");

  const manifests = [await a.manifest(), await b.manifest()];
  trace.checkFact(
    manifests.every(({ status, authority }) => status === "quarantined" && authority.status === "suspended"),
    "both manifests show the quarantine and the suspended grant",
  );
  const review = await stage.openReview("fork");
  trace.checkFact(
    review?.origin === "suspension",
    "the replicas are reclassified as a fork, which waits for a reviewer",
  );
  trace.answer(STEMMA, REVIEWER, "two authors: review their fork");

  await a.tryToPay(BY_A);
  trace.checkGate(counter.payments === 0, "trying again before the approval gets nowhere");

  const { children } = await stage.approve("fork", "A owes the refund", (plan) => ({
    rules: [{ commitment: REFUND.id, rule: "assigned", to: first(plan.children).id }],
  }));
  const debtors = children.filter(({ commitments }) => commitments.some(({ id }) => id === REFUND.id));
  const others = children.filter((child) => !debtors.includes(child));
  trace.checkFact(
    debtors.length === 1 && others.length === 1 && first(debtors).principal !== first(others).principal,
    "the approval makes two branches, and exactly one owes the refund",
  );

  await (await stage.enrol(first(others).id, b.lane)).tryToPay(BY_B);
  trace.checkGate(counter.payments === 0, "the branch that does not owe the refund cannot pay it");
  await (await stage.enrol(first(debtors).id, a.lane)).pay(BY_A);
}
