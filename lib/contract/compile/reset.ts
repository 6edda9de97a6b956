import { Refusal } from "../refusal";
import type { ChildRequest } from "../schema/operations";
import { descendsFrom } from "../state/ancestry";
import type { Facts } from "../state/facts";
import { findIncarnation } from "../state/lookup";
import type { IncarnationRow } from "../state/rows";
import { counted } from "../words";
import { newChild, type CompileContext, type Complete, type Draft, type Identified } from "./draft";
import { unconfirmedRulings } from "./findings";
import { grantControls, grantRulings } from "./grants";
import { liveParent, type Standing } from "./standing";

/** One child takes its parent's place on the same branch, with the ledgers and the grant of now. */
export function draftReplacement(
  operation: "reset" | "handoff",
  parent: Standing,
  child: Identified<ChildRequest>,
  context: CompileContext,
): Draft {
  const awaited = context.observed ? [] : parent.unconfirmed;
  const awaiting = awaited.map(({ key }) => key);
  const doubts = unconfirmedRulings(awaited, "The child may not act until its outcome is known.");
  const readBack = `The child is quarantined until ${counted(awaiting.length, "unconfirmed effect has", "unconfirmed effects have")} a receipt or a readback.`;
  return {
    parents: [parent],
    outcome: {
      operation,
      children: [newChild(child, [parent.incarnation.id], parent.branch.id)],
      superseded: [parent.incarnation.id],
      awaiting,
      rulings: [...doubts, ...grantRulings(parent)],
    },
    controls: [
      "Give the child its preamble before it starts.",
      ...(awaiting.length > 0 ? [readBack] : []),
      ...grantControls(parent),
    ],
  };
}

function checkpointOf(facts: Facts, parent: IncarnationRow, id: string): IncarnationRow {
  const inAnotherLineage = !facts.get("incarnation", id) && facts.get("claim", id);
  if (!inAnotherLineage) {
    const checkpoint = findIncarnation(facts, id, "checkpoint");
    const original = checkpoint.backupOf ? facts.need("incarnation", checkpoint.backupOf) : checkpoint;
    if (descendsFrom(facts, parent, original)) return checkpoint;
  }
  const detail = `checkpoint: '${parent.id}' does not descend from '${id}'. Name the parent, one of its ancestors, or a backup of one of those.`;
  throw new Refusal("checkpoint-not-ancestor", detail);
}

export function draftReset(request: Complete<"reset">, facts: Facts, context: CompileContext): Draft {
  const parent = liveParent(facts, request.parent, context.now);
  const checkpoint = checkpointOf(facts, parent.incarnation, request.checkpoint ?? request.parent);
  const child = {
    ...request.child,
    contentDigest: request.child.contentDigest ?? checkpoint.contentDigest,
    configDigest: request.child.configDigest ?? checkpoint.configDigest,
  };
  const draft = draftReplacement("reset", parent, child, context);
  return {
    ...draft,
    outcome: { ...draft.outcome, checkpoint: checkpoint.id, checkpointRef: request.checkpointRef ?? undefined },
  };
}
