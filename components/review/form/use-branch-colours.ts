import useSWR from "swr";
import { api } from "../../api";
import { branchColour } from "../../ui/branch-colour";

/** For an incarnation that does not exist yet, `later` counts the new branches that would come before its own. */
export type ColourOf = (id: string, later?: number) => string;

type Colours = { known: Map<string, number>; next: number };

async function loadColours([lineageId = "", ...ids]: string[]): Promise<Colours> {
  const colours: Colours = { known: new Map(), next: 0 };
  for (const node of ids) {
    // One window usually holds the others too.
    if (colours.known.has(node)) continue;
    const graph = await api.call("GET /lineages/{id}/graph", { params: { id: lineageId }, query: { node, reach: 1 } });
    for (const { id, colour } of graph.nodes) colours.known.set(id, colour);
    colours.next = graph.nextColour;
  }
  return colours;
}

/** The colours that the explorer gives to `existing`, and would give to new branches. They are grey until known. */
export function useBranchColours(lineageId: string, existing: string[]): ColourOf {
  const key = existing.length > 0 ? [lineageId, ...existing] : null;
  const { data } = useSWR(key, loadColours, { revalidateOnFocus: false, keepPreviousData: true });
  return (id, later = 0) => (data ? branchColour(data.known.get(id) ?? data.next + later) : "var(--line-strong)");
}
