// A compaction is a handoff. A hook may report it before its transcript is read, or after.
import type { Decided } from "../events/catalogue";
import { observeOperation } from "../observed";
import { isLive } from "../state/kinds";
import type { IncarnationRow } from "../state/rows";
import { hoursAfter } from "../times";
import { type Mark, mark, marks } from "./marks";
import type { ObservationOf } from "./observations";
import { headOf, marked, markedIncarnation, movedTo, observed, predecessorOf, type Scene } from "./scene";
import { NO_SUMMARY, successorOf } from "./successions";

type Compaction = ObservationOf<"compaction">;

/** Some versions write the compaction's record only once the hook has returned. */
const LONGEST_HOOK_HOURS = 1 / 60;

function marksOf({ session, ordinal, key }: Compaction): string[] {
  return [...(key ? [marks.step(key)] : []), marks.compaction(session, ordinal)];
}

export function isNewCompaction(compaction: Compaction, { facts }: Scene): boolean {
  return marksOf(compaction).every((key) => !facts.get("mark", key));
}

/** The session's handoffs from this time on, the latest first. */
function handoffsSince(time: string, scene: Scene): IncarnationRow[] {
  const found: IncarnationRow[] = [];
  let one: IncarnationRow | null = headOf(scene);
  for (; one && one.createdAt >= time; one = predecessorOf(scene.facts, one))
    if (one.operation === "handoff") found.push(one);
  return found;
}

/**
 * The handoff that a hook reported for the compaction that is being read. One that no hook reported takes the place of
 * the next that was, since handoffs must stand in their order.
 */
function announcedHandoff(scene: Scene): IncarnationRow | undefined {
  const { facts, context } = scene;
  const afterOf = ({ id }: IncarnationRow): string => facts.get("mark", marks.announced(id))?.note ?? "";
  const unmatched = handoffsSince(hoursAfter(context.now, -LONGEST_HOOK_HOURS), scene).filter(afterOf);
  return unmatched.find((handoff) => afterOf(handoff) <= context.now) ?? unmatched.at(-1);
}

function handOff(scene: Scene, said: Partial<Compaction>, marksFor: (child: string) => Mark[]): Decided[] {
  const head = headOf(scene);
  const child = successorOf(scene, head);
  const document = { scope_state: said.summary ?? NO_SUMMARY };
  const context = { ...observed(scene, said.inferred), reason: "The conversation was compacted." };
  return [
    ...observeOperation({ type: "handoff", parent: head.id, child, document }, scene.facts, context),
    marked(scene, movedTo(scene, child.id), ...marksFor(child.id)),
  ];
}

export function recordCompaction(compaction: Compaction, scene: Scene): Decided[] {
  const { facts } = scene;
  const keys = marksOf(compaction);
  const unmarked = keys.filter((key) => !facts.get("mark", key));
  // A rewind may go back to it, so it is marked however it came to be on record.
  const marksFor = (id: string): Mark[] => unmarked.map((key) => mark(key, id));
  const known = keys.map((key) => markedIncarnation(facts, key)).find(Boolean);
  if (known) return unmarked.length > 0 ? [marked(scene, ...marksFor(known.id))] : [];

  const announced = announcedHandoff(scene)?.id;
  if (announced) return [marked(scene, mark(marks.announced(announced), announced), ...marksFor(announced))];
  const head = headOf(scene);
  return isLive(head) ? handOff(scene, compaction, marksFor) : [marked(scene, ...marksFor(head.id))];
}

export const isReported = ({ after }: ObservationOf<"compacted">, scene: Scene): boolean =>
  handoffsSince(after, scene).some(({ createdAt }) => createdAt > after);

export function recordReported({ after }: ObservationOf<"compacted">, scene: Scene): Decided[] {
  if (!isLive(headOf(scene))) return [];
  const summary = "The conversation has the program's own summary.";
  return handOff(scene, { summary }, (child) => [mark(marks.announced(child), child, after)]);
}
