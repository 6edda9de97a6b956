import { keyOf } from "../digest";
import { isErased } from "../events/redact";
import { unique } from "../lists";
import { workTopicsOf } from "../projects/filings";
import { fleetLogId } from "../state/kinds";
import type { FiledKind } from "../state/outside";
import type { Project, Rows } from "../state/rows";

// A fleet's memory is an index of its lineages' rows. Each is filed under some topics, at a time that orders the topic.
// A lineage outside any fleet is filed only for statements, the reviews of acts and its project.

export type Filing = { topic: string; at: string };

/** Sorts after every time, so that what is still open comes first and is never too old. */
const STILL_OPEN = "~";

/** Stands for a promise in another lineage's log, and tells that log's readers nothing. */
export const promiseRef = (lineageId: string, id: string): string => keyOf("promise", lineageId, id);

export const topics = {
  /** The effects in doubt or confirmed that share an action and a target. */
  act: (fleetId: string, actKey: string): string => `${actKey} ${fleetId}`,
  /** The acts and promises with this target, subject or creditor. */
  about: (fleetId: string, text: string): string => keyOf("about", fleetId, text),
  // The promises that count against a new one, in the three ways that a clash looks for them.
  promised: (fleetId: string, subject: string): string => keyOf("promised", fleetId, subject),
  promisedTo: (fleetId: string, subject: string, creditor: string): string =>
    keyOf("promised", fleetId, subject, creditor),
  promisedExclusively: (fleetId: string, subject: string): string => keyOf("exclusive", fleetId, subject),
  /** The open clashes that have this promise among their rivals. */
  clashingWith: (ref: string): string => keyOf("clash", ref),
  /** The rejected reviews of acts on a target, until they are lifted. */
  denied: ({ fleetId, lineageId }: Place, target: string): string =>
    keyOf("denied", fleetId === null ? lineageId : fleetLogId(fleetId), target),
  /** The reviews of acts on a target that wait, or are approved and not yet spent. */
  asked: ({ fleetId, lineageId }: Place, target: string): string =>
    keyOf("asked", fleetId === null ? lineageId : fleetLogId(fleetId), target),
  /** The promises to a creditor, and the acts that are for them or keep one, in any lineage. */
  statement: (creditor: string): string => keyOf("statement", creditor),
  /** Every fleet's attempts that have no outcome and no alert, by the end of their lease. */
  leases: "leases",
};

export type Place = { fleetId: string | null; lineageId: string; project?: Project | null };

const legible = (texts: (string | null)[]): string[] =>
  unique(texts.filter((text) => text !== null).filter((text) => !isErased(text)));

/** What joins a row to others. An erased text joins nothing, since markers repeat from one log to the next. */
export function mentionsOf(row: Rows["effect"] | Rows["commitment"]): string[] {
  return legible("target" in row ? [row.target, row.for] : [row.subject, row.creditor]);
}

const filed = (at: string, ...names: string[]): Filing[] => names.map((topic) => ({ topic, at }));

const FILINGS: { [K in FiledKind]: (row: Rows[K], place: Place) => Filing[] } = {
  effect(row, { fleetId, lineageId, project }) {
    const work = project ? workTopicsOf(row, lineageId, project) : [];
    const stated = filed(row.occurredAt, ...legible([row.for, row.owedTo]).map(topics.statement), ...work);
    if (fleetId === null) return stated;
    const mentions = [
      ...stated,
      ...filed(row.occurredAt, ...mentionsOf(row).map((text) => topics.about(fleetId, text))),
    ];
    const act = topics.act(fleetId, row.actKey);
    if (row.status === "absent") return mentions;
    if (row.status === "confirmed") return [...mentions, ...filed(row.cause.at, act)];
    const lease = row.leaseEndsAt && !row.alertId ? filed(row.leaseEndsAt, topics.leases) : [];
    return [...mentions, ...filed(STILL_OPEN, act), ...lease];
  },

  commitment(row, { fleetId, lineageId }) {
    const { subject, creditor, status } = row;
    const stated = filed(row.createdAt, ...legible([creditor]).map(topics.statement));
    if (fleetId === null) return stated;
    const mentions = mentionsOf(row).map((text) => topics.about(fleetId, text));
    const always = [...stated, ...filed(row.createdAt, promiseRef(lineageId, row.id), ...mentions)];
    if (!row.consequential || subject === null || status === "released" || status === "violated") return always;
    const exclusive = row.exclusive ? [topics.promisedExclusively(fleetId, subject)] : [];
    const standing = [topics.promised(fleetId, subject), topics.promisedTo(fleetId, subject, creditor), ...exclusive];
    return [...always, ...filed(status === "active" ? STILL_OPEN : row.cause.at, ...standing)];
  },

  review({ clash, act, status, openedAt }, place) {
    if (act && status === "rejected" && !act.lifted) return filed(openedAt, topics.denied(place, act.target));
    if (act && !act.spent && (status === "open" || status === "approved"))
      return filed(openedAt, topics.asked(place, act.target));
    return clash && status === "open" ? filed(openedAt, ...clash.rivals.map(topics.clashingWith)) : [];
  },
};

export const isFiled = (kind: string): kind is FiledKind => Object.hasOwn(FILINGS, kind);

export function filingsOf<K extends FiledKind>(kind: K, row: Rows[K] | null, place: Place): Filing[] {
  return row ? FILINGS[kind](row, place) : [];
}
