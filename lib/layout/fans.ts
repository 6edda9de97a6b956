import type { Graph, GraphNode } from "./graph";
import { startOf } from "./placement";

/** A fan of up to this many is drawn in full. */
const WIDEST_FAN = 10;
const KEPT_IN_VIEW = 4;

export type Fan = { key: string; parent: string; members: [GraphNode, ...GraphNode[]] };

/**
 * The wide fans of a window: siblings that led nowhere, or only to a merge.
 * The first few stay in view, and so does any for which `staysInView` holds.
 */
export function wideFans(graph: Graph, staysInView: (node: GraphNode) => boolean): Fan[] {
  const wentOn = new Set<string>();
  for (const { operation, links } of [...graph.nodes, ...graph.beyond, ...graph.ghosts]) {
    if (operation !== "merge") for (const link of links) wentOn.add(link.id);
  }

  const siblings = new Map<string, { parent: string; group: GraphNode[] }>();
  for (const node of graph.nodes) {
    const [link, ...others] = node.links;
    if (!link || others.length > 0 || startOf(link) !== node.rank - 1 || link.lane === node.lane) continue;
    if (wentOn.has(node.id) || node.status === "quarantined") continue;
    const key = link.after === undefined ? `fan ${link.id}` : `fan ${link.id} ${link.after}`;
    if (!siblings.get(key)?.group.push(node)) siblings.set(key, { parent: link.id, group: [node] });
  }

  return [...siblings].flatMap(([key, { parent, group }]) => {
    if (group.length <= WIDEST_FAN) return [];
    const [first, ...rest] = group
      .sort((a, b) => a.lane - b.lane)
      .slice(KEPT_IN_VIEW)
      .filter((node) => !staysInView(node));
    return first && rest.length > 0 ? [{ key, parent, members: [first, ...rest] }] : [];
  });
}
