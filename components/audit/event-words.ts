import { showAmount } from "@/lib/contract/amounts";
import type { Event, EventData, EventType } from "@/lib/contract/events/catalogue";
import { changeInWords } from "@/lib/contract/reviews/policy-change";
import { counted, showValue } from "@/lib/contract/words";
import { linkInWords } from "../explorer/link-words";
import { capitalise, listOf, PROMISE_STATUS } from "../words";

const WORDS: { [T in EventType]: (data: EventData<T>) => string } = {
  "lineage.started": ({ name }) => `Started ${name}`,
  "lineage.described": () => "Updated what is known of the lineage",
  "lineage.linked": (link) => `${linkInWords(link)} the lineage ${link.otherLineageId}`,
  "source.marked": () => "Noted a record of the source, so that it is not imported twice",
  "alert.updated": () => "Added to an open alert",
  "lineage.archived": ({ archived }) => (archived ? "Archived" : "Brought back from the archive"),
  "project.joined": ({ root }) => `Worked in the project at ${root}`,
  "session.noted": ({ asked }) => (asked ? `Was asked: ${asked}` : "The session has later records"),
  "lineage.joined": ({ fleetId }) => `Joined the fleet ${fleetId}`,
  "fleet.created": ({ name, scopes }) => `Made the fleet ${name}, with the ceiling ${listOf(scopes) || "empty"}`,
  "fleet.ceiling-set": ({ scopes, reason }) =>
    `${scopes.length > 0 ? `Set the ceiling to ${listOf(scopes)}` : "Paused"}: ${reason}`,
  "fleet.described": () => "Changed the fleet’s name or link",
  "policy.published": ({ version, fleetVersion }) =>
    fleetVersion ? `Took in the fleet’s policy, version ${fleetVersion}` : `Published policy version ${version}`,
  "identity.revised": ({ version, fleetVersion }) =>
    fleetVersion ? `Took in the fleet’s identity, version ${fleetVersion}` : `Published identity version ${version}`,
  "operation.committed": ({ operation, children }) =>
    `${capitalise(operation)}: ${listOf(children.map(({ name }) => name))}`,
  "incarnation.renamed": ({ name }) => `Renamed to ${name}`,
  "incarnation.bound": ({ transcriptId }) => `Bound to the transcript ${transcriptId}`,
  "incarnation.returned": () => "Reported back to its delegator",
  "incarnation.retired": ({ reason }) => `Retired: ${reason}`,
  "credential.issued": () => "Issued a credential",
  "preamble.delivered": () => "Delivered a preamble",
  "commitment.made": ({ terms, creditor }) => `Promised ${creditor}: ${terms}`,
  "commitment.moved": ({ debts }) => `Reassigned ${counted(debts.length, "promise")}`,
  "commitment.settled": ({ id, status, because }) => `${PROMISE_STATUS[status]}: the promise ${id}: ${because}`,
  "commitment.reopened": ({ commitment }) => `The promise ${commitment} is owed again`,
  "preference.asserted": ({ proposition, value }) => `Preferred ${proposition}: ${showValue(value)}`,
  "effect.begun": ({ action, target, amount }) =>
    `Began ${action}: ${target}${amount ? `, ${showAmount(amount)}` : ""}`,
  "effect.corrected": ({ key, reason }) => `Corrected ${key}, which did not happen: ${reason}`,
  "effect.confirmed": ({ key }) => `Confirmed the act ${key}`,
  "effect.receipt-noted": ({ key }) => `Noted another receipt for ${key}`,
  "effect.absent": ({ key }) => `Checked ${key}, which did not happen`,
  "effect.doubted": ({ key, evidence }) => `Left ${key} in doubt: ${evidence}`,
  "effect.recorded": ({ action, target }) => `Recorded ${action}: ${target}`,
  "authority.changed": ({ change, grant }) => `${capitalise(change)} authority: ${listOf(grant.scopes) || "no scopes"}`,
  "authority.suspended": () => "Suspended a branch whose replicas acted independently",
  "review.opened": ({ kind, alert, act, rule }) => {
    if (act)
      return `Asked a person about ${act.action}: ${act.target}${act.amount ? `, ${showAmount(act.amount)}` : ""}`;
    if (rule) return `Proposed a rule: ${changeInWords(rule.change).join(". ")}`;
    return alert ? `Alert: ${alert.message}` : `Flagged a ${kind} for review`;
  },
  "review.assigned": ({ to }) => (to ? `Assigned a review to ${to.name}` : "Put a review back"),
  "review.commented": ({ text }) => `Commented on a review: ${text}`,
  "denial.lifted": ({ reason }) => `Lifted a rejection: ${reason}`,
  "review.closed": ({ status, reason }) => `Review ${status}: ${reason}`,
  "data.erased": ({ events, reason }) =>
    events.length > 0
      ? `Erased text from ${counted(events.length, "event")}: ${reason}`
      : `Erased text, and a later erasure took more: ${reason}`,
};

/** An event in a sentence. */
export function eventWords({ type, data }: Event): string {
  if (data === null) return "Its data has been erased";
  const words = WORDS[type as EventType] as ((data: unknown) => string) | undefined;
  return words?.(data) ?? type;
}

export function actorName({ actor, data }: Event): string {
  return (data as { actorName?: string } | null)?.actorName ?? actor.kind;
}
