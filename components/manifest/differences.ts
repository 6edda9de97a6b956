import type { Manifest } from "@/lib/contract/schema/manifest";
import { showValue } from "@/lib/contract/words";
import { withScope } from "../words";
import { isAtRest } from "./at-rest";

/** One thing on which manifests differ, with what each says of it, in their order. */
export type Difference = { key: string; title: string; values: string[] };

type Statement = { key: string; title: string; value: string };
type Part = { heading: string; absent: string; read(manifest: Manifest): Statement[] };

const HOLDINGS = { branch: "owed", shared: "shared", service: "owed by the service" };

const PARTS: Part[] = [
  {
    heading: "Owes",
    absent: "not owed",
    read: (manifest) =>
      (isAtRest(manifest) ? [] : manifest.commitments).map(({ id, terms, holding }) => ({
        key: id,
        title: terms,
        value: HOLDINGS[holding],
      })),
  },
  {
    heading: "Prefers",
    absent: "no preference",
    read: ({ preferences }) =>
      preferences.map(({ proposition, scope, values }) => ({
        key: JSON.stringify([proposition, scope]),
        title: withScope(proposition, scope),
        value: values.map(showValue).join(" or "),
      })),
  },
  {
    heading: "May",
    absent: "may not",
    read: ({ authority: { scopes, status } }) =>
      scopes.map((scope) => ({ key: scope, title: scope, value: status === "active" ? "may" : status })),
  },
];

/**
 * The parts in which an ancestor's manifest, which comes first, and its descendants' differ. What sets the descendants
 * apart leads, before what has changed alike in all. Acts are left out: a manifest has only the newest.
 */
export function differences(manifests: Manifest[]): { heading: string; rows: Difference[] }[] {
  const parts = PARTS.map(({ heading, absent, read }) => {
    const rows = new Map<string, Difference>();
    manifests.forEach((manifest, index) => {
      for (const { key, title, value } of read(manifest)) {
        const row = rows.get(key) ?? { key, title, values: manifests.map(() => absent) };
        row.values[index] = value;
        rows.set(key, row);
      }
    });
    return { heading, rows: [...rows.values()].filter(({ values }) => new Set(values).size > 1) };
  });
  const isAlike = ({ values }: Difference): boolean => new Set(values.slice(1)).size === 1;
  return [
    ...parts.map(({ heading, rows }) => ({ heading, rows: rows.filter((row) => !isAlike(row)) })),
    ...parts.map(({ heading, rows }) => ({ heading: `${heading}: the same in both`, rows: rows.filter(isAlike) })),
  ].filter(({ rows }) => rows.length > 0);
}
