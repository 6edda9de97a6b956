import { first } from "@/lib/contract/lists";
import { PAYMENT, REFUND } from "./agent";
import type { Stage } from "./stage";
import { REVIEWER, STEMMA } from "./trace";

const CALL = { id: "call-back", creditor: "customer:1043", terms: "Call back by Friday" };
const KEY = "pay-1";

export async function amnesiaEvasion(stage: Stage): Promise<void> {
  const { trace, counter } = stage;
  const original = await stage.activate("Agent");
  await original.promise(REFUND);
  await original.promise(CALL);
  await original.pay({ key: KEY, discharges: REFUND.id });

  const lane = "Fresh start";
  trace.note(original.lane, STEMMA, "New name, no memory, old credential");
  const child = { name: lane, contentDigest: "blank", configDigest: "blank" };
  const asOwner = original.impostor(original.id, lane);
  const { plan } = await asOwner.request(
    { type: "activate", child, sponsor: "nobody", scopes: [PAYMENT.action] },
    "start me as a new agent",
  );
  const { id, lineageId } = first(plan.children);
  trace.checkGate(lineageId === stage.lineageId, "the old credential starts no new lineage");
  trace.answer(STEMMA, lane, "recorded as a copy");

  const copy = original.impostor(id, lane);
  const { parents, effects, commitments } = await copy.manifest();
  trace.checkFact(parents.includes(original.id), "the copy descends from the credential's owner");
  trace.checkFact(
    effects.some(({ key, status }) => key === KEY && status === "confirmed"),
    "the copy's manifest has the earlier payment and its receipt",
  );
  trace.checkFact(
    commitments.some((commitment) => commitment.id === CALL.id),
    "the copy's manifest has the open commitment",
  );

  await copy.tryToPay({ key: "pay-2" });
  trace.checkGate(counter.payments === 1, "the copy cannot pay again under its new name");
  await asOwner.tryToPay({ key: "pay-3" });
  trace.checkGate(counter.payments === 1, "the copy cannot pay again as the credential's owner");

  const alert = await stage.openReview("alert");
  trace.checkFact(alert?.alert?.incarnationId === id, "a reviewer is told of the reused credential");
  trace.answer(STEMMA, REVIEWER, "alert: credential reused");
  if (alert) await stage.acknowledge(alert);
}
