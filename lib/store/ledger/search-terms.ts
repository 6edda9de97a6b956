import { unique } from "@/lib/contract/lists";
import type { Change, ChangeOf } from "@/lib/contract/state/facts";
import type { LineageRow, Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { send } from "../sql";
import { insertRows } from "./tables";

export type SearchKind = "incarnation" | "commitment" | "effect";

const TERM_LENGTH = 200;

/** A search that is longer than this finds a text only from its start. */
const INNER_LENGTH = 80;

const ACCENTS = /[\u0300-\u036f]/g;

export const asTerm = (text: string): string =>
  text
    .trim()
    .slice(0, 2 * TERM_LENGTH)
    .toLowerCase()
    .normalize("NFKD")
    .replace(ACCENTS, "")
    .slice(0, TERM_LENGTH)
    .toWellFormed();

/** The text from each of its words on, so that a search by prefix finds "night shift" by "shift" too. */
function fromEachWord(text: string | null): string[] {
  if (!text) return [];
  const starts = [...text.slice(0, TERM_LENGTH).matchAll(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu)];
  return [text, ...starts.flatMap(({ index }) => (index > 0 ? text.slice(index, index + INNER_LENGTH) : []))];
}

const TEXTS: { [K in SearchKind]: (row: Rows[K]) => string[] } = {
  incarnation: ({ id, transcriptId, name }) => [id, transcriptId ?? "", ...fromEachWord(name)],
  commitment: ({ id, creditor, subject, terms }) => [
    id,
    ...fromEachWord(creditor),
    ...fromEachWord(subject),
    ...fromEachWord(terms),
  ],
  effect: ({ key, target, refs }) => [key, target, ...refs],
};

/** A conversation's key finds its first incarnation. */
export function termsOf<K extends SearchKind>(
  kind: K,
  key: string,
  row: Rows[K] | null,
  lineage: LineageRow,
): string[] {
  if (!row) return [];
  const conversation = kind === "incarnation" && key === lineage.id ? lineage.conversation : null;
  return unique([...TEXTS[kind](row), conversation ?? ""].map(asTerm)).filter(Boolean);
}

const isSearchable = (change: Change): change is Extract<Change, { kind: SearchKind }> => change.kind in TEXTS;

export async function saveSearchTerms(tx: Transaction, lineage: LineageRow, net: readonly Change[]): Promise<void> {
  const lineageId = lineage.id;
  const added = [];
  for (const { kind, key, before, after } of net.filter(isSearchable) as ChangeOf<SearchKind>[]) {
    const [was, is] = [termsOf(kind, key, before, lineage), termsOf(kind, key, after, lineage)];
    for (const term of is) if (!was.includes(term)) added.push({ lineageId, kind, key, term });
    for (const term of was.filter((old) => !is.includes(old))) {
      const sql = `DELETE FROM "SearchTerm" WHERE "lineageId" = ? AND "kind" = ? AND "key" = ? AND "term" = ?`;
      await send(tx, sql, [lineageId, kind, key, term]);
    }
  }
  await insertRows(tx, "SearchTerm", added);
}
