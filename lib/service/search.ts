import type { Page } from "@/lib/api/schemas/lineage";
import type { SearchHit } from "@/lib/api/schemas/search";
import type { Caller } from "@/lib/contract/caller";
import { groupBy } from "@/lib/contract/lists";
import type { Facts } from "@/lib/contract/state/facts";
import { each } from "@/lib/contract/state/missing";
import type { Rows } from "@/lib/contract/state/rows";
import { clipped } from "@/lib/contract/words";
import { transaction, type Transaction } from "@/lib/store/database";
import { openLineage } from "@/lib/store/ledger/reader";
import { asTerm, termsOf, type SearchKind } from "@/lib/store/ledger/search-terms";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { pageOfMatches, SHA, type Match } from "@/lib/store/lists/search";
import { reachOf } from "./access";

const DESCRIBE: { [K in SearchKind]: (row: Rows[K]) => Pick<SearchHit, "incarnationId" | "title" | "detail"> } = {
  incarnation: ({ id, name, operation }) => ({ incarnationId: id, title: name, detail: operation }),
  commitment: ({ incarnationId, terms, creditor }) => ({
    incarnationId,
    title: clipped(terms, 200),
    detail: `to ${creditor}`,
  }),
  effect: ({ incarnationId, action, target }) => ({ incarnationId, title: action, detail: clipped(target, 200) }),
};

function hitOf<K extends SearchKind>(
  facts: Facts,
  { kind, key, term }: Match & { kind: K },
  prefix: string,
): SearchHit | null {
  const row = facts.need(kind, key);
  // Too few digits of a SHA would match by chance.
  const counts = (one: string): boolean =>
    one.startsWith(prefix) && (kind !== "effect" || prefix.length >= 7 || !SHA.test(one));
  // A row that matches by several terms is listed once, under the first.
  const [firstTerm] = termsOf(kind, key, row, facts.lineage).filter(counts).sort();
  if (term.startsWith(prefix) && term !== firstTerm) return null;
  return {
    kind,
    id: key,
    lineageId: facts.lineageId,
    lineageName: facts.lineage.name,
    status: row.status,
    ...DESCRIBE[kind](row),
  };
}

/** Finds by the start of an id, transcript id, effect key, target or ref, or of a word of a name, creditor, subject or terms. */
export function search(
  caller: Caller,
  { q, lineage, fleet, ...page }: PageRequest & { q: string; lineage?: string; fleet?: string },
): Promise<Page<SearchHit>> {
  const prefix = asTerm(q);
  const reach = reachOf(caller, { lineageId: lineage, fleetId: fleet });

  const find = async (tx: Transaction): Promise<Page<SearchHit>> => {
    const { items: matches, next } = await pageOfMatches(tx, prefix, reach, page);
    const hits = new Map<Match, SearchHit | null>();
    for (const [lineageId, within] of groupBy(matches, (match) => match.lineageId)) {
      const reader = await openLineage(tx, lineageId);
      await reader.ask((facts) => each(within, (match) => hits.set(match, hitOf(facts, match, prefix))));
    }
    return { items: matches.flatMap((match) => hits.get(match) ?? []), next };
  };
  return transaction(find, { readOnly: true });
}
