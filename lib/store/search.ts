import type { Page } from "@/lib/contract/schema/lineage";
import type { Transaction } from "./database";
import { findPage, type PageRequest } from "./keyset";
import type { SearchKind } from "./ledger/search-terms";
import { withinReach, type Reach } from "./lineage-lists";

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
  const within = { lineageId: reach.lineageId, lineage: withinReach(reach) };
  const starting = { term: { gte: prefix, lt: `${prefix}\u{10FFFF}` } };
  const found = await findPage(
    page,
    ORDERING,
    ({ after, ...args }) => tx.searchTerm.findMany({ where: { AND: [within, starting, after] }, ...args }),
    (row) => row as Match,
  );
  if (page.cursor || found.items.length > 0 || !SHA.test(prefix)) return found;

  // A transcript often records only the first digits of a commit.
  const shorter = Array.from({ length: prefix.length - 7 }, (_, n) => prefix.slice(0, 7 + n));
  const abbreviated = await tx.searchTerm.findMany({
    where: { ...within, kind: "effect", term: { in: shorter } },
    take: page.limit,
  });
  return { items: abbreviated as Match[], next: null };
}
