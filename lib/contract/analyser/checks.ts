import { canonical } from "../digest";
import { groupBy, unique } from "../lists";
import { clipped, counted, listed, quoted } from "../words";
import type { AnalysisFinding, Party, Transition } from "./schema";

export type Subject = { parents: Party[]; children: Party[]; policy: NonNullable<Transition["policy"]> };
export type Check = (subject: Subject) => AnalysisFinding[];

type Name = string | number | null | undefined;

export const isGiven = <T>(value: T): value is NonNullable<T> => value !== null && value !== undefined;

const distinctNames = (names: Name[]): string[] => unique(names.filter(isGiven).map(String));
export const idsOf = (entries: { id?: Name }[]): string[] => distinctNames(entries.map(({ id }) => id));
export const commitmentsOf = (parties: Party[]): NonNullable<Party["commitments"]> =>
  parties.flatMap((party) => party.commitments ?? []);
export const receiptsOf = (parties: Party[]): NonNullable<Party["effectReceipts"]> =>
  parties.flatMap((party) => party.effectReceipts ?? []);

const distinctValues = (values: unknown[]): string[] =>
  unique(values.filter((value) => value !== undefined).map(canonical));

export function finding(code: AnalysisFinding["code"], message: string, ref: string | null = null): AnalysisFinding {
  return { code, ref, message };
}

export function missingFrom(kept: string[], ids: string[]): string[] {
  const present = new Set(kept);
  return ids.filter((id) => !present.has(id));
}

export const hasParent: Check = ({ parents }) =>
  parents.length > 0 ? [] : [finding("parent-missing", "No parent is given. List what came before in 'parents'.")];

export const hasChild: Check = ({ children }) =>
  children.length > 0 ? [] : [finding("child-missing", "No child is given. List what runs afterwards in 'children'.")];

export const oneHistory: Check = ({ policy }) => {
  if (policy.singleAuthoritativeHistory) return [];
  const cure = "Put them behind one sequencer and set 'policy.singleAuthoritativeHistory', or treat this as a fork.";
  return [finding("independent-authors", `The replicas can act without a common order. ${cure}`)];
};

export const onePrincipal: Check = ({ children }) => {
  const principals = distinctNames(children.map(({ principal }) => principal));
  if (principals.length === 1) return [];
  const named = principals.length === 0 ? "none" : listed(principals.map(quoted));
  return [finding("principal-split", `Replicas must share one principal, and these name ${named}.`)];
};

export const forkRuleStated: Check = ({ policy }) => {
  const rule = policy.forkCommitments;
  if (typeof rule === "string" ? rule.trim() : rule) return [];
  const cure = "Set 'policy.forkCommitments' to assigned, shared or service.";
  return [finding("commitment-unassigned", `Nothing says who owes the parent's promises after the fork. ${cure}`)];
};

export const receiptsKept: Check = ({ parents, children }) =>
  missingFrom(idsOf(receiptsOf(children)), idsOf(receiptsOf(parents))).map((id) =>
    finding("receipt-lost", `No child has the receipt ${quoted(id)}, so its act may be repeated.`, id),
  );

export const severalParents: Check = ({ parents }) =>
  parents.length >= 2
    ? []
    : [
        finding(
          "parents-too-few",
          `A merge needs two parents or more, and this has ${counted(parents.length, "parent")}.`,
        ),
      ];

export const mergeAuthorityStated: Check = ({ policy }) => {
  if (policy.newMergePrincipal) return [];
  const cure = "Give it a principal of its own, and set 'policy.newMergePrincipal'.";
  return [finding("authority-undecided", `Nothing says on whose authority the merged agent acts. ${cure}`)];
};

export const preferencesAgree: Check = ({ parents }) => {
  const preferences = parents.flatMap((parent) => parent.preferences ?? []).filter(({ key }) => isGiven(key));
  return [...groupBy(preferences, ({ key }) => String(key))].flatMap(([key, held]) => {
    const values = distinctValues(held.map(({ value }) => value)).map((value) => clipped(value, 60));
    if (values.length < 2) return [];
    return finding("preference-conflict", `The parents disagree on ${quoted(key)}: ${listed(values)}.`, key);
  });
};

export const commitmentsAgree: Check = ({ parents }) => {
  const commitments = commitmentsOf(parents)
    .filter(({ id }) => isGiven(id))
    .map((commitment) => ({ ...commitment, status: commitment.status ?? "active" }));
  return [...groupBy(commitments, ({ id }) => String(id))].flatMap(([id, versions]) => {
    const disputed = (["creditor", "terms", "status"] as const).filter(
      (field) => distinctValues(versions.map((version) => version[field]).filter(isGiven)).length > 1,
    );
    if (disputed.length === 0) return [];
    return finding("commitment-conflict", `The parents disagree on the ${listed(disputed)} of ${quoted(id)}.`, id);
  });
};

export const commitmentsKept: Check = ({ parents, children, policy }) => {
  if (policy.forkCommitments === "service" || !children.some(({ commitments }) => commitments)) return [];
  const active = commitmentsOf(parents).filter(({ status }) => (status ?? "active") === "active");
  return missingFrom(idsOf(commitmentsOf(children)), idsOf(active)).map((id) =>
    finding("commitment-lost", `No child lists the promise ${quoted(id)}, so nobody owes it any more.`, id),
  );
};
