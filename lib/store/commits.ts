import type { Transaction } from "./database";
import { type Reach, withinReach } from "./lineage-lists";

type Found = { lineageId: string; key: string };

const SHORTEST_SHA = 7;
const MOST_EFFECTS = 50;

/** Effects with a ref that may be this commit. A transcript often has only its first digits, and so may the caller. */
export function effectsOfCommit(tx: Transaction, sha: string, reach: Reach): Promise<Found[]> {
  const shorter = Array.from({ length: sha.length - SHORTEST_SHA }, (_, more) => sha.slice(0, SHORTEST_SHA + more));
  const OR = [{ term: { in: shorter } }, { term: { gte: sha, lt: `${sha}g` } }];
  return tx.searchTerm.findMany({
    where: { kind: "effect", lineageId: reach.lineageId, lineage: withinReach(reach), OR },
    orderBy: [{ lineageId: "asc" }, { key: "asc" }],
    select: { lineageId: true, key: true },
    take: MOST_EFFECTS,
  });
}
