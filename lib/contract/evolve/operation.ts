import type { PlacedOf } from "../events/catalogue";
import type { Debt, NewBranch, NewChild } from "../events/operation-event";
import { groupBy, unique } from "../lists";
import type { Operation } from "../schema/operations";
import { dominanceUnder } from "../state/ancestry";
import type { MutableFacts } from "../state/facts";
import { isLiveBranch } from "../state/kinds";
import { effectHistory } from "../state/ledgers";
import { each, together } from "../state/missing";
import type { BranchRow } from "../state/rows";
import { NO_SEQUENCES } from "../state/sequences";
import { applyDelegations } from "./authority";
import { applyDebts } from "./commitments";
import { causeOf } from "./evolver";
import { carryHandoff } from "./handoffs";
import { endIncarnation, liveStatus } from "./incarnations";
import { inheritPreferences } from "./preferences";
import { noteOutcome } from "./reviews";

type Committed = PlacedOf<"operation.committed">;

const GRANTED: Partial<Record<Operation, string>> = {
  activate: "Granted at activation.",
  fork: "Granted at a fork, within the parent's scopes.",
  delegate: "Delegated, within the delegator's scopes.",
  merge: "Granted at a merge, within the parents' scopes.",
};

export function operationCommitted(facts: MutableFacts, event: Committed): void {
  const { data } = event;
  const parents = facts.needAll("incarnation", unique(data.children.flatMap((child) => child.parents)));
  const parentBranches = facts.needAll("branch", unique(parents.map((parent) => parent.principal)));

  if (data.branches) startBranches(facts, event, data.branches, parentBranches);
  each(data.superseded ?? [], (id) => endIncarnation(facts, event, facts.need("incarnation", id), "superseded"));
  for (const child of data.children) addChild(facts, event, child);
  updateReplicas(facts, event, parentBranches);

  const explained = (debt: Debt): Debt =>
    data.reason ? { ...debt, because: `${debt.because} Reason: ${data.reason}` } : debt;
  applyDebts(facts, event, data.debts?.map(explained) ?? []);
  applyDelegations(facts, event, data.delegations ?? []);
  each(data.reconciled ?? [], (id) => {
    facts.update("commitment", id, { reconciledAt: [...facts.need("commitment", id).reconciledAt, event.seq] });
  });
  noteOutcome(facts, data.reviewId);
}

function startBranches(
  facts: MutableFacts,
  event: Committed,
  branches: readonly NewBranch[],
  parents: readonly BranchRow[],
): void {
  const { seq } = event;
  const parentIds = parents.map(({ id }) => id);
  const [history] = together(
    () => effectHistory(facts, parents),
    () => inheritPreferences(facts, event, parentIds),
  );
  const inheritanceId = history.length > 0 ? String(seq) : null;
  if (inheritanceId) facts.add("inheritance", { id: inheritanceId, seq, effects: history.map(({ key }) => key) });

  const granted = causeOf(event, GRANTED[event.data.operation] ?? "Granted.");
  for (const { id, role, grant, delegators } of branches) {
    const continued = parents.find((parent) => parent.id === id);
    const fields = {
      role,
      delegators,
      inheritanceId,
      regrantedSeq: Math.max(0, ...parents.map(({ regrantedSeq }) => regrantedSeq)),
      grant: grant && { ...grant, cause: continued?.grant?.cause ?? granted },
    };
    if (continued) facts.update("branch", id, fields);
    else {
      const fresh = { replicas: [], sequencer: null, ...NO_SEQUENCES, suspendedBy: null, successors: [] };
      facts.add("branch", { id, seq, ...fresh, ...fields });
    }
  }
}

function addChild(facts: MutableFacts, event: Committed, child: NewChild): void {
  const { seq, data } = event;
  const { branch: principal, passive, issuerKeyId, ...described } = child;
  const parents = facts.needAll("incarnation", child.parents);
  const branch = facts.need("branch", principal);
  const replaced = data.operation === "reset" || data.operation === "handoff" ? parents[0] : undefined;
  const awaiting = data.awaiting ?? [];
  const [dominance, handoffId] = together(
    () => dominanceUnder(facts, parents),
    () => carryHandoff(facts, event, child.id, parents),
  );

  facts.add("incarnation", {
    ...described,
    ...dominance,
    seq,
    ordinal: facts.head.incarnations,
    operation: data.operation,
    status: passive ? "passive" : liveStatus(branch, awaiting),
    principal,
    role: branch.role,
    checkpoint: data.checkpoint ?? null,
    checkpointRef: data.checkpointRef ?? null,
    inferred: data.inferred ?? false,
    asked: null,
    lastRecordAt: null,
    createdAt: event.occurredAt,
    endedAt: null,
    endedSeq: null,
    returnedTo: null,
    preamble: null,
    replicaId: replaced?.replicaId ?? child.id,
    backupOf: passive && !data.reclassifiedFrom ? (child.parents[0] ?? null) : null,
    awaiting,
    keyId: null,
    issuerKeyId: issuerKeyId ?? null,
    handoffId,
  });
  facts.head = { seq, incarnations: facts.head.incarnations + 1 };

  // The children of a suspension's fork were claimed when its review opened.
  const reserved = data.reviewId !== undefined && facts.need("review", data.reviewId).origin === "suspension";
  if (!reserved) facts.add("claim", { id: child.id, seq, reservedFor: null });
}

/** Takes superseded incarnations off their branches, and puts live children on theirs. */
function updateReplicas(facts: MutableFacts, { data }: Committed, parentBranches: readonly BranchRow[]): void {
  const superseded = new Set(data.superseded);
  const arriving = groupBy(
    data.children.filter((child) => !child.passive),
    (child) => child.branch,
  );
  const left = superseded.size > 0 ? parentBranches.map(({ id }) => id) : [];

  for (const id of unique([...left, ...arriving.keys()])) {
    const before = facts.need("branch", id);
    const staying = before.replicas.filter((replica) => !superseded.has(replica));
    const replicas = [...staying, ...(arriving.get(id) ?? []).map((child) => child.id)];
    const branch = { ...before, replicas, sequencer: data.sequencer ?? before.sequencer };
    const ended = { delegators: [], suspendedBy: null, successors: data.children.map((child) => child.id) };
    facts.put("branch", isLiveBranch(branch) ? branch : { ...branch, ...ended });
  }
}
