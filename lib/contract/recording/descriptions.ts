import { keyOf } from "../digest";
import type { Decided } from "../events/catalogue";
import type { IncarnationRow } from "../state/rows";
import { mark, marks } from "./marks";
import { TRAILER } from "./ids";
import type { ObservationOf } from "./observations";
import { command, event, headOf, marked, predecessorOf, type Scene } from "./scene";

/** A lineage's label for a parent that is on record in another lineage. */
const PARENT_LABEL = "parent-session";

/** Fills in what was not known when the session was first recorded, and follows a changed title. */
export function describeSession(session: ObservationOf<"session">, scene: Scene): Decided[] {
  const { facts, sessionKey } = scene;
  const { lineage } = facts;
  const head = headOf(scene);
  const known = facts.need("mark", sessionKey).note;
  const described: { source?: string; labels?: Record<string, string>; dutiesRecorded?: boolean } = {};
  if (session.dutiesRecorded && !lineage.dutiesRecorded) described.dutiesRecorded = true;
  if (facts.get("mark", marks.start(sessionKey))?.incarnationId === lineage.id) {
    if (lineage.source === TRAILER.source && session.source !== lineage.source) described.source = session.source;
    const parent = session.origin?.session;
    const elsewhere = parent && !facts.get("mark", marks.session(parent)) ? { [PARENT_LABEL]: parent } : {};
    // Labels are taken from the first full reading only, so that a later one does not undo an erasure.
    const labels = known === null ? session.labels : {};
    const missing = Object.entries({ ...labels, ...elsewhere }).filter(([key]) => !Object.hasOwn(lineage.labels, key));
    if (missing.length > 0) described.labels = Object.fromEntries(missing);
  }
  const events = Object.keys(described).length > 0 ? [event(scene, "lineage.described", described)] : [];

  const { name, series } = session;
  if (series && !facts.get("mark", marks.series(series)))
    events.push(marked(scene, mark(marks.series(series), head.id, sessionKey)));
  if (!name || session.provisional || known === keyOf(name)) return events;
  // Earlier incarnations follow, unless someone has named them otherwise.
  for (let named: IncarnationRow | null = head; named?.name === head.name; named = predecessorOf(facts, named)) {
    events.push(...command(scene, named, { type: "rename", name }));
  }
  return [...events, marked(scene, mark(sessionKey, head.id, keyOf(name)))];
}
