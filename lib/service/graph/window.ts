import type { Caller } from "@/lib/contract/caller";
import { unique } from "@/lib/contract/lists";
import { Refusal } from "@/lib/contract/refusal";
import { groups } from "@/lib/contract/state/kinds";
import type { Graph } from "@/lib/layout/graph";
import type { Placed } from "@/lib/layout/placement";
import { parseFocus, parseSubject } from "@/lib/layout/subject";
import { columnsAround, covers, lengthOf, parseRanges, REACH, type Range } from "@/lib/layout/window";
import * as placements from "@/lib/store/graph/placements";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { eventAt } from "@/lib/store/log/events";
import { read } from "../access";
import { describeNodes, ghostsAmong, rowsOf } from "./details";
import { litAmong, endOfTrace } from "./lighting";
import { findPlacement } from "./relatives";

export type GraphQuery = {
  node?: string | null;
  rank?: number | null;
  reach?: number;
  /** Ranges of ranks to leave unfolded, or "all". */
  open?: string | null;
  asOf?: number | null;
  trace?: string | null;
  scope?: string | null;
  focus?: string | null;
};

/** A lineage no deeper than this is never folded: it fits on a screen as it is. */
const SHALLOW = 12;
/** A wide lineage gets fewer columns, so that a window stays near this size. */
const MOST_NODES = 2500;

export function getGraph(caller: Caller, lineageId: string, query: GraphQuery = {}): Promise<Graph> {
  return read(caller, lineageId, (reader) => graphIn(reader, query));
}

/** A window of the graph. Its cost follows what is in the window, wherever that is and however long the lineage. */
export async function graphIn(present: LineageReader, query: GraphQuery): Promise<Graph> {
  const root = await findPlacement(present, present.lineageId, "id");
  const asOf = query.asOf ? Math.max(query.asOf, root.seq) : present.seq;
  const reader = asOf < present.seq ? await present.asOf(asOf) : present;
  const [trace, focus] = [parseSubject(query.trace, query.scope), parseFocus(query.focus)];

  const { ranks, colours } = await placements.gridOf(reader);
  const newest = await placements.newestPlacements(reader, reader.seq);
  const wanted = query.node ?? (trace && (query.rank ?? null) === null ? await endOfTrace(reader, trace) : null);
  const centre = wanted ? await findPlacement(reader, wanted, "node") : (newest[0] ?? root);
  const focused = await placements.placementsOf(reader, focus ? ("id" in focus ? [focus.id] : focus.ids) : []);
  const tips = reader === present ? [] : await liveThen(reader);
  const pinned = [centre, ...focused, ...tips].map(({ rank }) => ({ from: rank, to: rank }));
  const open =
    query.open === "all" || ranks <= SHALLOW ? [{ from: 0, to: ranks }] : [...parseRanges(query.open ?? ""), ...pinned];
  const columns = await columnsIn(reader, query.rank ?? centre.rank, query.reach ?? REACH.usual, open);

  const existed = ({ seq }: placements.StoredPlacement): boolean => seq <= reader.seq;
  const counts = new Map(columns.map((column) => [column.from, lengthOf(column)]));
  const shown = (await placements.placementsAt(reader, [...counts.keys()]))
    .filter(existed)
    .sort((a, b) => a.rank - b.rank || a.lane - b.lane);
  const beyond = await placements.placementsReaching(reader, columns.at(-1)?.to ?? 0, ranks, MOST_NODES);
  const isLit = await litAmong(reader, { shown, columns, trace, focus });
  const details = await describeNodes(reader, shown);
  const event = await eventAt(reader.tx, reader.lineageId, reader.seq);
  if (!event) throw new Refusal("not-found", `asOf: this lineage has no event ${reader.seq}.`);

  return {
    seq: reader.seq,
    at: event.occurredAt,
    firstSeq: root.seq,
    incarnations: await reader.ask((facts) => Math.max(...rowsOf(facts, newest).map(({ ordinal }) => ordinal + 1))),
    ranks,
    nextColour: colours,
    centre: { id: centre.id, rank: centre.rank, lane: centre.lane },
    columns,
    nodes: details.map(({ placement, ...detail }) => ({
      ...placed(placement),
      ...detail,
      count: counts.get(placement.rank) ?? 1,
      lit: isLit(placement),
    })),
    beyond: beyond.filter(existed).map(placed),
    returns: [...shown, ...beyond]
      .flatMap(({ returns = [] }) => returns)
      .flatMap(({ seq, ...back }) => (seq <= reader.seq ? [back] : [])),
    ghosts: await ghostsAmong(reader, shown),
  };
}

function placed({ id, operation, rank, lane, colour, links, checkpoint }: Placed): Placed {
  return { id, operation, rank, lane, colour, links, checkpoint };
}

/** What was live at an earlier event may be inside a run by now, and must not be folded away. */
async function liveThen(reader: LineageReader): Promise<Placed[]> {
  const ids = await reader.ask((facts) => facts.rowsIn(groups.liveBranches).flatMap(({ replicas }) => replicas));
  return (await placements.placementsOf(reader, unique(ids))).filter(({ plain }) => plain);
}

async function columnsIn(reader: LineageReader, centre: number, reach: number, open: Range[]): Promise<Range[]> {
  const landmarks = await placements.landmarksAround(reader, centre, 2 * reach + 1);
  const columns = columnsAround({ centre, reach, landmarks, open });
  const counts = await placements.countsAt(
    reader,
    columns.map(({ from }) => from),
  );
  const found = columns.findIndex((column) => covers(column, centre));
  const middle = found < 0 ? columns.length - 1 : found;

  let [first, last] = [0, columns.length - 1];
  let total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  while (total > MOST_NODES && Math.max(middle - first, last - middle) > 1) {
    const farthest = columns[middle - first > last - middle ? first++ : last--];
    total -= counts.get(farthest?.from ?? -1) ?? 0;
  }
  return columns.slice(first, last + 1);
}
