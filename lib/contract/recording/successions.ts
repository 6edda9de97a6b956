// What follows within one session: rewinds, its return, and its going on after it had ended.
import type { Decided } from "../events/catalogue";
import { observeOffshoot, observeOperation } from "../observed";
import type { ChildRequest } from "../schema/operations";
import { descendsFrom } from "../state/ancestry";
import { isLive } from "../state/kinds";
import type { IncarnationRow } from "../state/rows";
import { raise } from "./alerts";
import { mark, marks } from "./marks";
import type { ObservationOf } from "./observations";
import { recordReturn } from "./returns";
import { command, freeId, headOf, marked, markedIncarnation, movedTo, nextId, observed, type Scene } from "./scene";

export const NO_SUMMARY = "No summary was recorded.";

/** The same conversation's next incarnation. */
export function successorOf({ facts, sessionKey }: Scene, head: IncarnationRow): ChildRequest & { id: string } {
  const { name, labels } = head;
  const transcriptId = facts.get("mark", marks.start(sessionKey))?.note ?? head.transcriptId;
  return { id: freeId(facts, nextId(head.id, "next")), name, transcriptId, labels };
}

export function recordRewind(rewind: ObservationOf<"rewind">, scene: Scene): Decided[] {
  const { facts } = scene;
  const head = headOf(scene);
  if (!isLive(head)) return [marked(scene, mark(marks.step(rewind.key), head.id))];
  const target = markedIncarnation(
    facts,
    rewind.checkpoint ? marks.step(rewind.checkpoint) : marks.start(scene.sessionKey),
  );
  const checkpoint = target && descendsFrom(facts, head, target) ? target.id : undefined;
  const child = successorOf(scene, head);
  const request = { type: "reset", parent: head.id, checkpoint, checkpointRef: rewind.checkpointRef, child } as const;
  const context = { ...observed(scene, rewind.inferred ?? !checkpoint), reason: "The conversation was rewound." };
  return [
    ...observeOperation(request, facts, context),
    marked(scene, movedTo(scene, child.id), mark(marks.step(rewind.key), child.id)),
  ];
}

export function recordEnd({ reason, returned = true }: ObservationOf<"end">, scene: Scene): Decided[] {
  const head = headOf(scene);
  // An earlier release recorded the end without the return.
  if (!isLive(head))
    return returned && head.status === "retired" && !wasEndedHere(scene, head) ? recordReturn(head, scene) : [];
  return [
    ...(returned ? recordReturn(head, scene) : []),
    ...command(scene, head, { type: "retire", reason }),
    marked(scene, mark(marks.finished(head.id), head.id)),
  ];
}

export function wasEndedHere({ facts }: Scene, incarnation: IncarnationRow): boolean {
  return !isLive(incarnation) && !facts.get("mark", marks.finished(incarnation.id));
}

/**
 * Comes before anything new in a session. If a person has ended it here, or it was taken up again after handing off
 * to another session, it goes on in a new branch. What was only read late stays with the incarnation that did it.
 */
export function goOn(scene: Scene): Decided[] {
  const head = headOf(scene);
  if (isLive(head)) return [];
  const endedHere = wasEndedHere(scene, head);
  const takenUp = head.status === "superseded" && scene.context.now > (head.endedAt ?? "");
  if (!endedHere && !takenUp) return [];

  const child = { ...successorOf(scene, head), name: `Went on: ${head.name}` };
  const context = { ...observed(scene), reason: "The conversation went on after this incarnation had ended." };
  return [
    observeOffshoot("fork", head, child, scene.facts, context),
    marked(scene, movedTo(scene, child.id)),
    ...(endedHere ? raise(scene, "went-on-after-its-end", child.id, [head.id]) : []),
  ];
}
