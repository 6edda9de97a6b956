import { Refusal } from "@/lib/contract/refusal";
import { ancestorSweep, descendantSweep } from "@/lib/layout/ancestry";
import { landmarksBetween, placementsOf, type StoredPlacement, type Within } from "@/lib/store/graph/placements";

export async function findPlacement(within: Within, id: string, field: string): Promise<StoredPlacement> {
  const [placement] = await placementsOf(within, [id]);
  if (placement) return placement;
  throw new Refusal(
    "not-found",
    `${field}: this lineage has no incarnation '${id}'. Check the id, or look for it with search.`,
  );
}

/** What a sweep must see from one rank to another, in order: every node that is not plain, and the plain ones of `also`. */
async function* nodesBetween(
  within: Within,
  from: number,
  to: number,
  also: StoredPlacement[],
): AsyncGenerator<StoredPlacement[]> {
  const inOrder = (a: StoredPlacement, b: StoredPlacement): number => (from <= to ? a.rank - b.rank : b.rank - a.rank);
  let waiting = [...new Map(also.filter(({ plain }) => plain).map((node) => [node.id, node])).values()];
  for await (const page of landmarksBetween(within, from, to)) {
    const last = page.at(-1);
    if (!last) break;
    const due = waiting.filter((node) => inOrder(node, last) <= 0);
    waiting = waiting.filter((node) => inOrder(node, last) > 0);
    yield [...page, ...due].sort(inOrder);
  }
  yield waiting.sort(inOrder);
}

/**
 * Which of `shown`, in order of rank, are the start or its ancestors or descendants. It reads only the ranks between.
 * The line of descent is cut at any node that does not count.
 */
export async function relativesAmong(
  within: Within,
  kind: "ancestors" | "descendants",
  start: StoredPlacement,
  shown: StoredPlacement[],
  counts: (node: StoredPlacement) => boolean = () => true,
): Promise<Set<string>> {
  const upwards = kind === "descendants";
  const candidates = shown.filter(({ rank }) => (upwards ? rank >= start.rank : rank <= start.rank));
  const farthest = candidates.at(upwards ? -1 : 0);
  const related = new Set<string>();
  if (!farthest) return related;

  const asked = new Set(candidates.map(({ id }) => id));
  const isRelated = upwards ? descendantSweep(start.id) : ancestorSweep(start.id);
  for await (const page of nodesBetween(within, start.rank, farthest.rank, [start, ...candidates])) {
    for (const node of page) {
      if (isRelated(counts(node) ? node : { ...node, links: [] }) && asked.has(node.id)) related.add(node.id);
    }
  }
  return related;
}

/** The deepest incarnation that both descend from (or are), and the first event that set them apart from it. */
export async function commonAncestor(
  within: Within,
  a: StoredPlacement,
  b: StoredPlacement,
): Promise<{ ancestor: StoredPlacement; partedAt: number }> {
  const [leadsToA, leadsToB] = [ancestorSweep(a.id), ancestorSweep(b.id)];
  const firstChild = new Map<string, number>();
  for await (const page of nodesBetween(within, Math.max(a.rank, b.rank), 0, [a, b])) {
    for (const node of page) {
      const [toA, toB] = [leadsToA(node), leadsToB(node)];
      if (toA && toB) return { ancestor: node, partedAt: firstChild.get(node.id) ?? Infinity };
      firstChild.delete(node.id);
      if (toA || toB)
        for (const { id } of node.links) firstChild.set(id, Math.min(node.seq, firstChild.get(id) ?? Infinity));
    }
  }
  throw new Error(`'${a.id}' and '${b.id}' are of one lineage, but have no ancestor in common.`);
}
