import type { Transaction } from "../database";
import { query } from "../sql";
import { among, allOf, equal } from "./listing";
import { type Reach, reachable } from "./reach";

type Found = { lineageId: string; key: string };

const SHORTEST_SHA = 7;
const MOST_EFFECTS = 50;

/** Effects with a ref that may be this commit. A transcript often has only its first digits, and so may the caller. */
export function effectsOfCommit(tx: Transaction, sha: string, reach: Reach): Promise<Found[]> {
  const shorter = Array.from({ length: sha.length - SHORTEST_SHA }, (_, more) => sha.slice(0, SHORTEST_SHA + more));
  const [abbreviated, ...terms] = among("term", shorter);
  const [sql, ...params] = allOf(
    equal("kind", "effect"),
    [`(${abbreviated} OR (t."term" >= ? AND t."term" < ?))`, ...terms, sha, `${sha}g`],
    reachable(reach),
  );
  return query<Found>(tx, `SELECT t."lineageId", t."key" FROM "SearchTerm" AS t WHERE ${sql} ORDER BY 1, 2 LIMIT ?`, [
    ...params,
    MOST_EFFECTS,
  ]);
}
