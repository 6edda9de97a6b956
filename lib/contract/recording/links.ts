// A log cannot be rewritten, so two sessions that already have a lineage each are joined by an event in both.
import type { Decided } from "../events/catalogue";
import type { Link } from "../schema/links";
import type { Facts } from "../state/facts";
import type { MarkRow } from "../state/rows";
import { mark, marks } from "./marks";
import type { ObservationOf } from "./observations";
import { event, marked, markedIncarnation, type Scene } from "./scene";

/** A lineage's row holds its links, so they must stay few. */
export const MAX_LINKS = 100;

type Kind = Pick<Link, "type" | "inferred">;

/** Leaves word of a parent that is not in this log, for whichever import finds it in another. */
export function noteParentElsewhere({ origin }: ObservationOf<"session">, scene: Scene): Decided[] {
  const { facts, sessionKey } = scene;
  if (!origin?.session || facts.get("mark", marks.session(origin.session))) return [];
  const key = marks.parentElsewhere(origin.session);
  const start = markedIncarnation(facts, marks.start(sessionKey));
  if (!start || facts.get("mark", key)) return [];
  return [marked(scene, mark(key, start.id, origin.inferred ? `${origin.type} inferred` : origin.type))];
}

/** Reads the note that `noteParentElsewhere` left. */
export function kindNoted({ note }: Pick<MarkRow, "note">): Kind {
  const [type, inferred] = (note ?? "").split(" ");
  return { type: type === "delegate" || type === "handoff" ? type : "fork", inferred: inferred !== undefined };
}

/** Two lineages are linked once, however many signs there are of it. */
export const linkTo = ({ lineage }: Facts, otherLineageId: string): Link | undefined =>
  lineage.links.find((link) => link.otherLineageId === otherLineageId);

export function recordLink(link: Link, scene: Omit<Scene, "sessionKey">): Decided[] {
  const isSettled = linkTo(scene.facts, link.otherLineageId) || scene.facts.lineage.links.length >= MAX_LINKS;
  return isSettled ? [] : [event(scene, "lineage.linked", link)];
}

/** The same link, as the other lineage's log has it. */
export function otherEnd(link: Link, lineageId: string): Link {
  return {
    type: link.type,
    side: link.side === "child" ? "parent" : "child",
    incarnationId: link.otherIncarnationId,
    otherLineageId: lineageId,
    otherIncarnationId: link.incarnationId,
    inferred: link.inferred,
  };
}
