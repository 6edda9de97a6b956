import type { Caller } from "@/lib/contract/caller";
import type { Event } from "@/lib/contract/events/catalogue";
import type { Lineage, Page } from "@/lib/api/schemas/lineage";
import { exportFileName, type ExportFormat } from "@/lib/exporters/formats";
import { lineageMermaid, MERMAID_LIMITS } from "@/lib/exporters/lineage-mermaid";
import { lineageSvg } from "@/lib/exporters/lineage-svg";
import type { Picture } from "@/lib/exporters/picture";
import { pngOf } from "@/lib/exporters/png";
import { provJson } from "@/lib/exporters/prov-json";
import { columnOf } from "@/lib/layout/frame";
import { bestDirection, type Direction } from "@/lib/layout/geometry";
import { arrange } from "@/lib/layout/scene";
import { REACH } from "@/lib/layout/window";
import { getLineage, listCommitments, listEffects, listIncarnations, streamEvents, type RowQuery } from "../lineages";
import { getGraph, type GraphQuery } from "./window";

export type ExportQuery = Omit<GraphQuery, "reach"> & { format: ExportFormat; fans?: string[]; direction?: Direction };
export type Export = {
  fileName: string;
  body: string | Uint8Array<ArrayBuffer> | AsyncIterable<string> | { events: AsyncIterable<Event> };
};

const A_PAGE = { width: 1600, height: 1200 };

export async function exportLineage(caller: Caller, lineageId: string, query: ExportQuery): Promise<Export> {
  const lineage = await getLineage(caller, lineageId);
  return { fileName: exportFileName(lineage.name, query.format), body: await bodyOf(caller, lineage, query) };
}

async function bodyOf(caller: Caller, lineage: Lineage, query: ExportQuery): Promise<Export["body"]> {
  const { id } = lineage;
  if (query.format === "ndjson") return { events: await streamEvents(caller, id) };
  if (query.format === "prov-json") {
    // Each section reads the rows again, so all stop at the same event, whatever is written meanwhile.
    const existed = ({ seq }: { seq: number }): boolean => seq <= lineage.seq;
    return provJson({
      lineageId: id,
      incarnations: () => pagesOf((page) => listIncarnations(caller, id, page), existed),
      commitments: () => pagesOf((page) => listCommitments(caller, id, page)),
      effects: () => pagesOf((page) => listEffects(caller, id, page)),
    });
  }

  const { picture, around } = await pictureOf(caller, lineage, query);
  if (query.format === "mermaid") return lineageMermaid(picture, around);
  const drawing = lineageSvg(picture, query.direction ?? bestDirection(picture.scene, A_PAGE));
  return query.format === "svg" ? drawing.svg : pngOf(drawing);
}

/** Unless told what to unfold, a lineage that is small enough is drawn with nothing folded. */
async function pictureOf(
  caller: Caller,
  lineage: Lineage,
  query: ExportQuery,
): Promise<{ picture: Picture; around: number }> {
  const small = lineage.counts.incarnations <= MERMAID_LIMITS.nodes;
  const open = query.open ?? (small && !query.fans ? "all" : null);
  const reach = query.format === "png" && !small ? REACH.usual : REACH.most;
  const graph = await getGraph(caller, lineage.id, { ...query, open, reach });
  const scene = arrange(graph, {
    openFans: open === "all" ? "all" : query.fans,
    pinned: query.node ? [query.node] : [],
  });
  const total = graph.incarnations;
  return { picture: { name: lineage.name, total, scene }, around: columnOf(scene, query.rank ?? graph.centre.rank) };
}

async function* pagesOf<Item>(
  list: (page: RowQuery) => Promise<Page<Item>>,
  keep?: (item: Item) => boolean,
): AsyncIterable<Item[]> {
  let cursor: string | undefined;
  do {
    const { items, next } = await list({ cursor, limit: 1000, order: "asc" });
    yield keep ? items.filter(keep) : items;
    cursor = next ?? undefined;
  } while (cursor);
}
