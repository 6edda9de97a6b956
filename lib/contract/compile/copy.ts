import { newId } from "../context";
import { LIMITS } from "../limits";
import { Refusal } from "../refusal";
import type { Facts } from "../state/facts";
import { quarantined } from "../state/lookup";
import type { IncarnationRow } from "../state/rows";
import { newChild, type CompileContext, type Complete, type Draft } from "./draft";
import { grantControls, grantRulings } from "./grants";
import { liveParent, type Standing } from "./standing";

/** A parent that may go on beside a new child: live, and in no doubt. */
export function soundParent(facts: Facts, id: string, context: CompileContext): Standing {
  const parent = liveParent(facts, id, context.now);
  if (parent.incarnation.status === "quarantined" && !context.observed) throw quarantined(facts, parent.incarnation);
  return parent;
}

/** The child of a fork in which an incarnation simply goes on. */
export function continuationOf(original: IncarnationRow, id: string): Complete<"fork">["children"][number] {
  const { name, transcriptId, contentDigest, configDigest, labels } = original;
  return { id, from: original.id, name, transcriptId, contentDigest, configDigest, labels };
}

/** A replica that does not share its branch's sequencer is a second author, and so a fork. */
export function copyAsFork(request: Complete<"copy">, facts: Facts, context: CompileContext): Complete<"fork"> | null {
  if (request.mode === "backup") return null;
  const { incarnation, branch } = soundParent(facts, request.parent, context);
  if (request.sequencer && request.sequencer === (branch.sequencer ?? request.sequencer)) return null;
  const continuation = continuationOf(incarnation, newId(context, "continuation"));
  return { type: "fork", parent: incarnation.id, children: [continuation, request.child] };
}

export function draftCopy(request: Complete<"copy">, facts: Facts, context: CompileContext): Draft {
  const parent = soundParent(facts, request.parent, context);
  const { branch } = parent;
  const child = newChild(request.child, [parent.incarnation.id], branch.id);

  if (request.mode === "backup") {
    const rulings = grantRulings(parent, {
      disposition: "rejected",
      because: "A backup is at rest, and has no authority.",
    });
    return {
      parents: [parent],
      outcome: { operation: "copy", children: [{ ...child, passive: true }], rulings },
      controls: ["To use the backup, reset a live incarnation to it. It will owe what is owed then."],
    };
  }

  if (branch.replicas.length >= LIMITS.replicas) {
    throw new Refusal("invalid-request", `mode: a branch may have ${LIMITS.replicas} replicas. Retire some first.`);
  }
  return {
    parents: [parent],
    outcome: {
      operation: "copy",
      children: [child],
      sequencer: request.sequencer ?? undefined,
      rulings: grantRulings(parent),
    },
    controls: [
      "From now on, every effect on this branch needs its own `sequence` from the sequencer.",
      ...grantControls(parent),
    ],
  };
}
