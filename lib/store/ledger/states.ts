import type { Kind, Rows } from "@/lib/contract/state/rows";
import { storedJson, type StoredJson } from "../stored-json";

/** How each kind of row is stored, with the upgrades that bring a row of an earlier release up to date. */
const STATES: { [K in Kind]: StoredJson<Rows[K]> } = {
  lineage: storedJson(
    (row) => ({
      ...row,
      firstIdentityVersion: row.identityVersion === null ? null : 1,
      fleetId: null,
      conversation: null,
      adopted: { policy: 0, identity: 0 },
    }),
    (row) => ({ ...row, project: null, asked: null, gitBranches: [], lastRecordAt: null }),
    (row) => ({ ...row, links: [] }),
  ),
  fleet: storedJson(),
  incarnation: storedJson(
    ({ seat, ...row }) => ({ ...row, replicaId: seat }),
    (row) => ({ ...row, parted: null }),
    (row) => ({ ...row, asked: null, lastRecordAt: null }),
    (row) => ({ ...row, returnedTo: null }),
  ),
  claim: storedJson(),
  branch: storedJson((row) => ({ ...row, skippedSequences: "0", regrantedSeq: 0 })),
  commitment: storedJson((row) => ({ ...row, contestedIn: [] })),
  preference: storedJson(),
  effect: storedJson(
    (row) => ({ ...row, amount: null, for: null, summary: null, alertId: null }),
    (row) => ({ ...row, approval: null, owedTo: null }),
    (row) => ({ ...row, otherAttempts: [] }),
  ),
  act: storedJson(
    ({ latestConfirmed, ...row }) => ({ ...row, confirmed: latestConfirmed ? [latestConfirmed] : [] }),
    (row) => ({ ...row, asked: false, denials: [] }),
  ),
  inheritance: storedJson(),
  handoff: storedJson(),
  policy: storedJson((row) => ({ ...row, fleetVersion: null })),
  identity: storedJson((row) => ({ ...row, fleetVersion: null })),
  review: storedJson(
    (row) => ({ ...row, clash: null, requesterPersonId: null }),
    (row) => ({ ...row, reason: null, act: null, rule: null, group: null, assignee: null, dueAt: null, comments: [] }),
  ),
  mark: storedJson(),
};

export const parseState = <K extends Kind>(kind: K, { state }: { state: string }): Rows[K] => STATES[kind].read(state);

export const stateOf = <K extends Kind>(kind: K, row: Rows[K]): string => STATES[kind].write(row);
