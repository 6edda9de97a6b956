import { groups } from "@/lib/contract/state/kinds";
import { OPEN_BUCKET } from "../ledger/spans";
import { jsonText } from "../sql";
import type { Condition } from "./listing";

/** For each branch, the event before which its acts count. */
export type Stretches = ReadonlyMap<string, number>;

/** For a listing of the Effect table. */
export function begunWithin(lineageId: string, stretches: Stretches): Condition {
  const rows = [...stretches].map(([branch, before]) => [groups.begunOn(branch).name, before]);
  return [
    `t."key" IN (SELECT m."key" FROM (VALUES ${rows.map(() => "(?, CAST(? AS INTEGER))").join(", ")}) AS stretch
       JOIN "Membership" AS m ON m."lineageId" = ? AND m."groupName" = stretch.column1
         AND m."bucket" = ${OPEN_BUCKET} AND m."fromSeq" < stretch.column2)`,
    ...rows.flat(),
    lineageId,
  ];
}

export const doneBy = (incarnationId: string): Condition => [`${jsonText("t", "incarnationId")} = ?`, incarnationId];
