import { keyOf } from "../digest";
import type { BranchRow, EffectRow, IncarnationRow, Kind, Rows } from "./rows";

/** A named set of rows of one kind. Groups are the only way to find rows without knowing their keys. */
export type Group<K extends Kind = Kind> = { kind: K; name: string };

const group = <K extends Kind>(kind: K, name: string): Group<K> => ({ kind, name });

export const groups = {
  liveBranches: group("branch", "live"),
  delegatesOf: (branch: string): Group<"branch"> => group("branch", `delegates/${branch}`),
  owedBy: (principal: string): Group<"commitment"> => group("commitment", `owed/${principal}`),
  discharged: group("commitment", "discharged"),
  heldBy: (branch: string): Group<"preference"> => group("preference", `held/${branch}`),
  begunOn: (branch: string): Group<"effect"> => group("effect", `begun/${branch}`),
  confirmedLaterOn: (branch: string): Group<"effect"> => group("effect", `confirmed/${branch}`),
  unconfirmedOn: (branch: string): Group<"effect"> => group("effect", `unconfirmed/${branch}`),
  discharging: (commitment: string): Group<"effect"> => group("effect", `discharging/${commitment}`),
  openOn: (branch: string): Group<"review"> => group("review", `open/${branch}`),
  openObserved: group("review", "observed"),
  /** The open and the unspent reviews of one key, for one thing that it stands for. */
  askedUnder: ({ key, meaning }: Pick<EffectRow, "key" | "meaning">): Group<"review"> =>
    group("review", `asked/${keyOf(key, meaning)}`),
};

export const LINEAGE_KEY = "lineage";

export const preferenceKey = (branch: string, topic: string): string => `${branch}/${topic}`;
export const servicePrincipal = (lineageId: string): string => `service:${lineageId}`;
/** No lineage's id can have a slash. */
const FLEET_LOG = "fleet/";

export const fleetLogId = (fleetId: string): string => FLEET_LOG + fleetId;

/** The fleet whose own log this is, or null for a lineage's. */
export const fleetOfLog = (logId: string): string | null =>
  logId.startsWith(FLEET_LOG) ? logId.slice(FLEET_LOG.length) : null;

export const isLiveBranch = (branch: BranchRow): boolean => branch.replicas.length > 0;
export const isLive = ({ status }: Pick<IncarnationRow, "status">): boolean =>
  status === "active" || status === "quarantined";

type KindRules = { [K in Kind]: { key: (row: Rows[K]) => string; groups?: (row: Rows[K]) => Group<K>[] } };

const byId = (row: { id: string }): string => row.id;
const byVersion = (row: { version: number }): string => String(row.version);

const KINDS: KindRules = {
  lineage: { key: () => LINEAGE_KEY },
  fleet: { key: byId },
  incarnation: { key: byId },
  claim: { key: byId },
  branch: {
    key: byId,
    groups: (row) => (isLiveBranch(row) ? [groups.liveBranches, ...row.delegators.map(groups.delegatesOf)] : []),
  },
  commitment: {
    key: byId,
    groups: (row) => {
      if (row.status === "active") return row.debtors.map(groups.owedBy);
      return row.status === "discharged" ? [groups.discharged] : [];
    },
  },
  preference: { key: (row) => preferenceKey(row.branch, row.topic), groups: (row) => [groups.heldBy(row.branch)] },
  effect: {
    key: (row) => row.key,
    groups: (row) => {
      const all = row.branches.map(groups.begunOn);
      if (row.status === "confirmed" && row.cause.seq > row.seq)
        return [...all, ...row.branches.map(groups.confirmedLaterOn)];
      if (row.status !== "unconfirmed") return all;
      return [
        ...all,
        groups.unconfirmedOn(row.branch),
        ...(row.discharges ? [groups.discharging(row.discharges)] : []),
      ];
    },
  },
  act: { key: (row) => row.key },
  mark: { key: (row) => row.key },
  inheritance: { key: byId },
  handoff: { key: byId },
  policy: { key: byVersion },
  identity: { key: byVersion },
  review: {
    key: byId,
    groups: (row) => {
      const isUsable = row.status === "open" || (row.status === "approved" && !row.act?.spent);
      if (row.act) return isUsable ? [groups.askedUnder(row.act)] : [];
      if (row.status !== "open") return [];
      return row.origin === "observed" ? [groups.openObserved] : row.branches.map(groups.openOn);
    },
  },
};

export function keyOfRow<K extends Kind>(kind: K, row: Rows[K]): string {
  return KINDS[kind].key(row);
}

export function groupNamesOf<K extends Kind>(kind: K, row: Rows[K] | null): Set<string> {
  return new Set(row && KINDS[kind].groups?.(row).map(({ name }) => name));
}

/** The groups that are named after a branch, and so are known to be empty when it starts. */
export function groupsOfBranch(id: string): string[] {
  const { delegatesOf, owedBy, heldBy, begunOn, confirmedLaterOn, unconfirmedOn, openOn } = groups;
  return [delegatesOf, owedBy, heldBy, begunOn, confirmedLaterOn, unconfirmedOn, openOn].map(
    (groupOf) => groupOf(id).name,
  );
}
