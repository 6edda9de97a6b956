import { quietBefore } from "@/lib/contract/projects/quiet";
import { NO_FLEET } from "../ledger/head";
import { allOf, equal, type Condition } from "./listing";

/** Which lineages a list covers. Drills and archived lineages are left out, unless one is named or `unlisted` is set. */
export type Reach = {
  lineageId?: string;
  /** Null keeps those that are in no fleet. */
  fleetId?: string | null;
  labels?: string[];
  source?: string;
  unlisted?: boolean;
  /** Keeps the archived ones, and still not the drills. */
  archived?: boolean;
  /** Keeps the imported lineages that have gone quiet, or all others. */
  quiet?: boolean;
};

/**
 * The one filter of every list that spans lineages. `idColumn` is "id" when `t` is the Lineage table itself.
 * It is no join, because SQLite would then start from the lineages and read them all.
 */
export function reachable(reach: Reach, idColumn: "lineageId" | "id" = "lineageId"): Condition {
  const { lineageId, fleetId, labels = [], source, unlisted, archived, quiet } = reach;
  const ofLineage = (column: string): string =>
    idColumn === "id" ? `t."${column}"` : `(SELECT l."${column}" FROM "Lineage" AS l WHERE l."id" = t."lineageId")`;
  const labelled = `(SELECT COUNT(*) FROM "LineageLabel" AS b WHERE b."lineageId" = t."${idColumn}" AND b."label" = ?) > 0`;
  const listed = archived ? `${ofLineage("source")} <> 'drill'` : `${ofLineage("listed")} = TRUE`;
  const hidesUnlisted = !unlisted && lineageId === undefined && source !== "drill";
  return allOf(
    equal(idColumn, lineageId),
    ...labels.map((label): Condition => [labelled, label]),
    fleetId !== undefined && [`${ofLineage("fleetId")} = ?`, fleetId ?? NO_FLEET],
    hidesUnlisted && [fleetId ? `(${listed} OR ${ofLineage("source")} = 'drill')` : listed],
    // A fleet's own log has a head there too.
    idColumn === "id" && [`t."incarnations" > 0`],
    quiet !== undefined && [
      `${ofLineage("lastRecordAt")} ${quiet ? "" : "NOT "}BETWEEN '0' AND ?`,
      quietBefore(new Date().toISOString()),
    ],
    source !== undefined && [`${ofLineage("source")} = ?`, source],
  );
}
