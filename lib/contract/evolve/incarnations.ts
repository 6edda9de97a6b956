import type { Placed } from "../events/catalogue";
import type { MutableFacts } from "../state/facts";
import { isLiveBranch, LINEAGE_KEY } from "../state/kinds";
import type { BranchRow, IncarnationRow } from "../state/rows";
import { applyDelegations } from "./authority";
import { applyDebts } from "./commitments";
import type { Evolvers } from "./evolver";

export function liveStatus(branch: BranchRow, awaiting: readonly string[]): "active" | "quarantined" {
  return branch.suspendedBy || awaiting.length > 0 ? "quarantined" : "active";
}

export function endIncarnation(
  facts: MutableFacts,
  event: Placed,
  row: IncarnationRow,
  status: "superseded" | "retired",
): void {
  facts.update("incarnation", row.id, { status, endedAt: event.occurredAt, endedSeq: event.seq });
}

export const incarnationEvolvers: Evolvers<
  | "incarnation.renamed"
  | "incarnation.bound"
  | "incarnation.returned"
  | "incarnation.retired"
  | "credential.issued"
  | "preamble.delivered"
> = {
  "incarnation.renamed"(facts, { data: { incarnationId, name } }) {
    facts.update("incarnation", incarnationId, { name });
    if (incarnationId === facts.lineageId) facts.update("lineage", LINEAGE_KEY, { name });
  },

  "incarnation.bound"(facts, { data: { incarnationId, transcriptId } }) {
    facts.update("incarnation", incarnationId, { transcriptId });
  },

  "incarnation.returned"(facts, { data: { incarnationId, to } }) {
    facts.update("incarnation", incarnationId, { returnedTo: to });
  },

  "incarnation.retired"(facts, event) {
    const { incarnationId, debts, delegations } = event.data;
    const incarnation = facts.need("incarnation", incarnationId);
    endIncarnation(facts, event, incarnation, "retired");
    if (incarnation.status === "passive") return;

    const before = facts.need("branch", incarnation.principal);
    const branch = { ...before, replicas: before.replicas.filter((id) => id !== incarnationId) };
    if (!isLiveBranch(branch)) {
      branch.successors = facts.needAll("branch", branch.delegators).flatMap(({ replicas }) => replicas.slice(0, 1));
      branch.delegators = [];
    }
    facts.put("branch", branch);
    applyDebts(facts, event, debts);
    applyDelegations(facts, event, delegations);
  },

  "credential.issued"(facts, { data: { incarnationId, keyId } }) {
    facts.update("incarnation", incarnationId, { keyId });
  },

  "preamble.delivered"(facts, { occurredAt, data: { incarnationId, identityVersion } }) {
    facts.update("incarnation", incarnationId, { preamble: { at: occurredAt, identityVersion } });
  },
};
