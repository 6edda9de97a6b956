// How a session enters a lineage.
import { keyOf } from "../digest";
import type { Decided } from "../events/catalogue";
import { observeOffshoot, observeOperation } from "../observed";
import type { ChildRequest } from "../schema/operations";
import type { Facts } from "../state/facts";
import { isLive, LINEAGE_KEY } from "../state/kinds";
import { each } from "../state/missing";
import type { IncarnationRow } from "../state/rows";
import { raise } from "./alerts";
import { type Mark, mark, marks } from "./marks";
import type { ObservationOf } from "./observations";
import {
  freeId,
  headOf,
  incarnationAt,
  marked,
  markedIncarnation,
  movedTo,
  observed,
  predecessorOf,
  type Scene,
} from "./scene";
import { NO_SUMMARY, successorOf, wasEndedHere } from "./successions";

type Session = ObservationOf<"session">;

/** `from` is the scene of the parent's session, and `at` its incarnation that the child began from. */
type Link = { type: "fork" | "delegate" | "handoff"; from: Scene; at: IncarnationRow; inferred?: boolean };

const unnamed = ({ session }: Session): string =>
  `${session.includes("@") ? "Subagent" : "Session"} ${session.replace(/.*@/, "").slice(0, 8)}`;

/** All that a child's pointer says of a parent whose own file has not been read. */
export function parentOf({ origin, source, at }: Session): Session | null {
  const session = origin?.session;
  return session ? { type: "session", session, transcriptId: session, source, at, provisional: true } : null;
}

export function recordSession(session: Session, scene: Scene): Decided[] {
  const { facts, sessionKey } = scene;
  if (!facts.get("lineage", LINEAGE_KEY)) return activate(session, scene);
  const head = markedIncarnation(facts, sessionKey);
  if (head) {
    // If its parent has started from its incarnation, this is where the two part.
    const link = session.origin?.type === "fork" ? namedLink(session, scene) : null;
    return link && facts.get("mark", marks.start(link.from.sessionKey))?.incarnationId === head.id
      ? start(session, link, scene)
      : [];
  }

  const former = sceneOf(session.formerly && marks.session(session.formerly), scene);
  if (former) return [marked(scene, ...takenOver(former, session, scene))];
  const same = session.key ? markedIncarnation(facts, marks.step(session.key)) : null;
  if (same) return [marked(scene, ...marksOf(session, same.id, scene))];
  const link = namedLink(session, scene) ?? inferredLink(session, scene);
  if (link) return start(session, link, scene);
  // A log cannot grow upwards. If a fork of this session is on record first, its start stands for what the two share.
  const standIn = session.forks?.map((fork) => markedIncarnation(facts, marks.session(fork))).find(Boolean);
  return standIn ? [marked(scene, ...marksOf({ ...session, provisional: true }, standIn.id, scene))] : [];
}

function childOf(session: Session, id: string): ChildRequest & { id: string } {
  return { id, name: session.name ?? unnamed(session), transcriptId: session.transcriptId, labels: session.labels };
}

function marksOf({ transcriptId, name, key, series, provisional }: Session, id: string, { sessionKey }: Scene): Mark[] {
  return [
    mark(sessionKey, id, provisional ? null : keyOf(name ?? "")),
    mark(marks.start(sessionKey), id, transcriptId),
    ...(key ? [mark(marks.step(key), id)] : []),
    ...(series ? [mark(marks.series(series), id, sessionKey)] : []),
  ];
}

/** The marks that a session has under its former id, under its present one. */
function takenOver(former: Scene, { transcriptId }: Session, { facts, sessionKey }: Scene): Mark[] {
  const [latest, first] = [facts.need("mark", former.sessionKey), facts.need("mark", marks.start(former.sessionKey))];
  return [
    mark(sessionKey, latest.incarnationId, latest.note),
    mark(marks.start(sessionKey), first.incarnationId, transcriptId),
  ];
}

function activate(session: Session, scene: Scene): Decided[] {
  const { facts } = scene;
  const child = childOf(session, facts.lineageId);
  const context = observed(scene, false, session.source);
  return [
    ...observeOperation(
      { type: "activate", child, sponsor: "", scopes: [], identity: session.identity },
      facts,
      context,
    ),
    marked(scene, ...marksOf(session, child.id, scene)),
  ];
}

function sceneOf(sessionKey: string | null | undefined, scene: Scene): Scene | null {
  return sessionKey && sessionKey !== scene.sessionKey && scene.facts.get("mark", sessionKey)
    ? { ...scene, sessionKey }
    : null;
}

function namedLink({ origin }: Session, scene: Scene): Link | null {
  const from = sceneOf(origin?.session && marks.session(origin.session), scene);
  return origin && from ? { ...origin, from, at: incarnationAt(scene.facts, headOf(from), scene.context.now) } : null;
}

/** The owner of the last landmark that it shares, else the latest session of its series. */
function inferredLink({ origin, landmarks = [], series }: Session, scene: Scene): Link | null {
  const { facts } = scene;
  const shared = each(landmarks, (key) => facts.get("mark", marks.landmark(key))).findLast(Boolean);
  const original = sceneOf(shared?.note, scene);
  if (shared && original)
    return { type: "fork", from: original, at: facts.need("incarnation", shared.incarnationId), inferred: true };
  const previous = sceneOf(series && facts.get("mark", marks.series(series))?.note, scene);
  return origin && previous ? { ...origin, from: previous, at: headOf(previous), inferred: true } : null;
}

function start(session: Session, link: Link, scene: Scene): Decided[] {
  const { facts } = scene;
  const { type, from } = link;
  const head = headOf(from);
  const parent = type === "handoff" || onlyForksBetween(facts, link.at, head) ? head : link.at;
  const context = observed(scene, link.inferred);
  const child = childOf(session, freeId(facts, session.session));
  if (type === "fork" && child.name === parent.name) child.name = `Fork: ${child.name}`;
  const own = marksOf(session, child.id, scene);

  if (!isLive(parent)) {
    const unexpected = parent.id === head.id && wasEndedHere(scene, head);
    return [
      observeOffshoot(type === "delegate" ? type : "fork", parent, child, facts, context),
      marked(scene, ...own),
      ...(unexpected ? raise(scene, "went-on-after-its-end", child.id, [parent.id]) : []),
    ];
  }
  if (type === "delegate")
    return [...observeOperation({ type, parent: parent.id, child }, facts, context), marked(scene, ...own)];
  if (type === "handoff") {
    const document = { scope_state: session.origin?.summary ?? NO_SUMMARY };
    return [
      ...observeOperation({ type, parent: parent.id, child, document }, facts, context),
      marked(scene, ...own, mark(marks.finished(parent.id), parent.id)),
    ];
  }
  const continuation = successorOf(from, parent);
  return [
    ...observeOperation({ type, parent: parent.id, children: [continuation, child] }, facts, context),
    marked(scene, ...own, movedTo(from, continuation.id)),
  ];
}

/** Other forks of the same stretch do not stand in the way of one more. */
function onlyForksBetween(facts: Facts, earlier: IncarnationRow, head: IncarnationRow): boolean {
  let incarnation: IncarnationRow | null = head;
  while (incarnation?.operation === "fork" && incarnation.id !== earlier.id)
    incarnation = predecessorOf(facts, incarnation);
  return incarnation?.id === earlier.id;
}
