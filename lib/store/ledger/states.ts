import type { Kind, Rows } from "@/lib/contract/state/rows";
import { storedJson, type StoredJson } from "../stored-json";

/** How each kind of row is stored, with the upgrades that bring a row of an earlier release up to date. */
const STATES: { [K in Kind]: StoredJson<Rows[K]> } = {
  lineage: storedJson(),
  incarnation: storedJson(),
  claim: storedJson(),
  branch: storedJson(),
  commitment: storedJson(),
  preference: storedJson(),
  effect: storedJson(),
  act: storedJson(),
  inheritance: storedJson(),
  handoff: storedJson(),
  policy: storedJson(),
  identity: storedJson(),
  review: storedJson(),
  mark: storedJson(),
};

export const parseState = <K extends Kind>(kind: K, { state }: { state: string }): Rows[K] => STATES[kind].read(state);

export const stateOf = <K extends Kind>(kind: K, row: Rows[K]): string => STATES[kind].write(row);
