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

/** One lineage, or all those of a fleet. */
export type Span = { lineageId: string } | { fleetId: string };

/** The sum of the amounts under a topic, for the actions that match. See ../acts/totals.ts. */
export type Total = {
  topic: string;
  action: string;
  hours: number | null;
  /** The log of the lineage or fleet that it spans. */
  owner: string;
  /** Names the version of the policy that sets it. */
  policy: string;
};

/** In a write, whoever else asks for the same total waits until the commit. */
export type TotalQuery = { outside: "total"; total: Total; after: string };

/** The acts on a target, latest first. */
export type TargetQuery = { outside: "target"; target: string; within: Span; limit: number };

export type OutsideQuery =
  | TotalQuery
  | TargetQuery
  | { outside: "fleet"; fleetId: string }
  | { outside: "policy" | "identity"; fleetId: string; version: number }
  | FiledQuery;

export type OutsideAnswer<Q extends OutsideQuery> =
  Q extends FiledQuery<infer K>
    ? Located<K>[]
    : Q["outside"] extends "policy" | "identity"
      ? Rows[Q["outside"]]
      : Q extends TotalQuery
        ? bigint
        : Q extends TargetQuery
          ? Located<"effect">[]
          : FleetState | null;
