import type { FleetRow, LineageRow, Rows } from "./rows";

// All that the rules of a lineage can read from outside its own log. Only decisions do so: applying an event never does.

export type FleetState = FleetRow &
  Pick<LineageRow, "name" | "sponsor" | "source" | "observed" | "policyVersion" | "identityVersion">;

export type FiledKind = "effect" | "commitment" | "review";

/** A row of any of a fleet's lineages. */
export type Located<K extends FiledKind> = { lineage: LineageRow; row: Rows[K] };

/** The rows that are filed under a topic, latest first. See ../fleet/filings.ts. */
export type FiledQuery<K extends FiledKind = FiledKind> = {
  outside: "filed";
  of: K;
  topic: string;
  since?: string;
  limit?: number;
  lineage?: { only: string } | { except: string };
  /** In a write, whoever else names this waits until the commit, so that the answer stays true. */
  lock?: string;
};

export type OutsideQuery =
  | { outside: "fleet"; fleetId: string }
  | { outside: "policy" | "identity"; fleetId: string; version: number }
  | FiledQuery;

export type OutsideAnswer<Q extends OutsideQuery> =
  Q extends FiledQuery<infer K>
    ? Located<K>[]
    : Q["outside"] extends "policy" | "identity"
      ? Rows[Q["outside"]]
      : FleetState | null;
