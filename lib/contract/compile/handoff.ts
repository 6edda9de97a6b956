import type { Decided } from "../events/catalogue";
import type { OperationEvent } from "../events/operation-event";
import { standingResults } from "../evolve/handoffs";
import { unique } from "../lists";
import { Refusal } from "../refusal";
import { openAlert } from "../reviews/alerts";
import type { HandoffRequest } from "../schema/operations";
import type { Facts } from "../state/facts";
import { currentIdentity } from "../state/ledgers";
import type { HandoffRow, IdentityRow, IncarnationRow } from "../state/rows";
import { counted, listed, quoted } from "../words";
import type { CompileContext, Complete, Draft } from "./draft";
import { draftReplacement } from "./reset";
import { liveParent } from "./standing";

type Report = NonNullable<OperationEvent["handoff"]>;

/** The identity that a session worked under: the one in its last preamble, or else the one that it began with. */
function identitySeen(facts: Facts, { preamble, seq }: IncarnationRow, stated?: number): IdentityRow | null {
  if (stated !== undefined && !facts.get("identity", String(stated)))
    throw new Refusal(
      "invalid-request",
      `document.identity_version: the identity has no version ${stated}. Leave it out.`,
    );
  const given = stated ?? preamble?.identityVersion;
  if (given) return facts.need("identity", String(given));

  let identity = currentIdentity(facts);
  while (identity && identity.seq > seq && identity.version !== facts.lineage.firstIdentityVersion)
    identity = facts.need("identity", String(identity.version - 1));
  return identity;
}

/** A session that reports on a constraint which was added later has evidently seen that version. */
function atLeastReported(
  facts: Facts,
  seen: IdentityRow | null,
  { constraint_compliance_log: log = [] }: HandoffRequest,
): IdentityRow | null {
  const added = currentIdentity(facts)?.constraints.filter(
    ({ id }) => log.some(({ constraint }) => constraint === id) && !seen?.constraints.some((known) => known.id === id),
  );
  return added?.length ? facts.need("identity", String(Math.max(...added.map(({ since }) => since)))) : seen;
}

function reportOf(
  document: HandoffRequest,
  identity: IdentityRow | null,
  seen: IdentityRow | null,
  version: number | null,
): Report {
  if (typeof document.identity_block === "string" && document.identity_block !== identity?.text) {
    const detail =
      "document.identity_block: this is not the lineage's identity, byte for byte. Leave it out, and Stemma fills it in.";
    throw new Refusal("identity-altered", detail);
  }

  // A running session cannot know that a constraint has been removed.
  const known = unique([identity, seen].flatMap((version) => version?.constraints.map(({ id }) => id) ?? []));
  const results = (document.constraint_compliance_log ?? []).map(({ constraint, result, evidence = null }, index) => {
    if (known.includes(constraint)) return { constraint, result, evidence };
    const cure =
      known.length > 0 ? `Use one of ${listed(known.map(quoted), 8)}.` : "It has none, so leave the log out.";
    const field = `document.constraint_compliance_log[${index}].constraint`;
    throw new Refusal("invalid-request", `${field}: the identity has no constraint '${constraint}'. ${cure}`);
  });
  return {
    identityVersion: version,
    results,
    scopeState: document.scope_state,
    activeDecisions: document.active_decisions ?? [],
    driftIndicators: document.drift_indicators ?? [],
  };
}

/** A session that only repeats what the last one reported raises nothing. */
function driftAlerts(context: CompileContext, childId: string, report: Report, earlier: HandoffRow | null): Decided[] {
  const repeats = ({ constraint, evidence }: Report["results"][number]): boolean =>
    earlier?.results.some(
      (old) => old.constraint === constraint && old.result === "violated" && old.evidence === evidence,
    ) ?? false;
  const violated = report.results.filter((entry) => entry.result === "violated" && !repeats(entry));
  const drift = report.driftIndicators.filter((indicator) => !earlier?.driftIndicators.includes(indicator));
  if (violated.length + drift.length === 0) return [];

  const refs = violated.map(({ constraint }) => constraint);
  const news = [
    ...(refs.length > 0 ? [`that it violated ${listed(refs.map(quoted))}`] : []),
    ...(drift.length > 0 ? [`${counted(drift.length, "sign")} of drift: ${listed(drift.map(quoted))}`] : []),
  ];
  const code = refs.length > 0 ? "constraint-violated" : "drift-reported";
  return [
    openAlert(context, {
      code,
      message: `At a handoff, the session reported ${news.join(", and ")}.`,
      incarnationId: childId,
      refs,
    }),
  ];
}

export function draftHandoff(request: Complete<"handoff">, facts: Facts, context: CompileContext): Draft {
  const parent = liveParent(facts, request.parent, context.now);
  const identity = currentIdentity(facts);
  const { document } = request;
  const seen = identitySeen(facts, parent.incarnation, document.identity_version);
  const handoff = reportOf(document, identity, seen, atLeastReported(facts, seen, document)?.version ?? null);
  const { handoffId } = parent.incarnation;
  const carried = handoffId ? facts.need("handoff", handoffId) : null;
  const earlier = carried && { ...carried, results: standingResults(identity, carried.results) };

  const draft = draftReplacement("handoff", parent, request.child, context);
  return {
    ...draft,
    outcome: { ...draft.outcome, handoff },
    after: driftAlerts(context, request.child.id, handoff, earlier),
  };
}
