import type { Page } from "@/lib/api/schemas/lineage";
import type { Transaction } from "../database";
import type { SearchKind } from "../ledger/search-terms";
import type { PageRequest } from "./keyset";
import { type Condition, pageOfTable, allOf, equal, among } from "./listing";
import { type Reach, reachable } from "./reach";

export type Match = { lineageId: string; kind: SearchKind; key: string; term: string };

/** The least and the most that a search can give of a commit's SHA. */
export const SHA = /^[0-9a-f]{7,64}$/;

const ORDERING = { term: "text", lineageId: "text", kind: "text", key: "text" } as const;

/** The rows that have a term which starts with `prefix`, nearest match first. */
export async function pageOfMatches(
  tx: Transaction,
  prefix: string,
  reach: Reach,
  page: PageRequest,
): Promise<Page<Match>> {
  const pageOf = (terms: Condition): Promise<Page<Match>> =>
    pageOfTable<Match>(tx, { table: "SearchTerm", where: allOf(terms, reachable(reach)), ordering: ORDERING }, page);
  const found = await pageOf([`t."term" >= ? AND t."term" < ?`, prefix, `${prefix}\u{10FFFF}`]);
  if (page.cursor || found.items.length > 0 || !SHA.test(prefix)) return found;

  // A transcript often records only the first digits of a commit.
  const shorter = Array.from({ length: prefix.length - 7 }, (_, n) => prefix.slice(0, 7 + n));
  return { ...(await pageOf(allOf(equal("kind", "effect"), among("term", shorter)))), next: null };
}
