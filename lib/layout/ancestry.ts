import { isStraight, type Placed } from "./placement";

type Node = Pick<Placed, "id" | "rank" | "lane" | "links">;

/**
 * Tells of each node that it is shown whether it is related to the starting node, which counts as its own relative.
 * Plain nodes may be left out, since a run passes its lane's answer along. So a sweep costs nothing for a long run.
 */
export type Sweep = (node: Node) => boolean;

/** Show it the nodes from the start's rank downwards. */
export function ancestorSweep(start: string): Sweep {
  const wanted = new Set([start]);
  const wantedLanes = new Set<number>();
  return (node) => {
    const [byId, byLane] = [wanted.delete(node.id), wantedLanes.delete(node.lane)];
    if (!byId && !byLane) return false;
    for (const link of node.links) {
      if (isStraight(node, link)) wantedLanes.add(link.lane);
      else wanted.add(link.id);
    }
    return true;
  };
}

/** Show it the nodes from the start's rank upwards. */
export function descendantSweep(start: string): Sweep {
  const found = new Set<string>();
  const foundLanes = new Set<number>();
  return (node) => {
    const descends =
      node.id === start ||
      node.links.some((link) => (isStraight(node, link) ? foundLanes.has(link.lane) : found.has(link.id)));
    if (descends) {
      found.add(node.id);
      foundLanes.add(node.lane);
    } else foundLanes.delete(node.lane);
    return descends;
  };
}
