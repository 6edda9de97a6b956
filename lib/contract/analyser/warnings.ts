import { canonical } from "../digest";
import { groupBy, unique } from "../lists";
import { COMMITMENT_STATUSES } from "../schema/manifest";
import { clipped, counted, listed, quoted } from "../words";
import { commitmentsOf, idsOf, isGiven, missingFrom, receiptsOf, type Subject } from "./checks";

// The verdict is fixed by the findings. These say where it rests on something that was not checked or not understood.

type Warning = (subject: Subject, operation: string) => string[];

const FORK_RULES: unknown[] = ["assigned", "shared", "service"];
const shown = (value: unknown): string => clipped(typeof value === "string" ? quoted(value) : canonical(value), 60);
const named = (ids: string[]): string => listed(ids.map(shown));

const activeIds = ({ parents }: Subject): string[] =>
  idsOf(commitmentsOf(parents).filter(({ status }) => (status ?? "active") === "active"));

const unknownStatuses: Warning = ({ parents, children }) => {
  const strange = commitmentsOf([...parents, ...children]).filter(
    ({ status }) => isGiven(status) && !COMMITMENT_STATUSES.some((known) => known === status),
  );
  return [...groupBy(strange, ({ status }) => status ?? "")].map(([status, commitments]) => {
    const which = named(idsOf(commitments)) || "a promise";
    return `The status ${shown(status)} of ${which} is not understood, so it was not checked as still owed. Write active, discharged, released or violated.`;
  });
};

const unknownForkRule: Warning = ({ policy: { forkCommitments: rule } }, operation) => {
  if (operation !== "fork" || !rule || FORK_RULES.includes(rule) || String(rule).trim() === "") return [];
  if (rule === "prohibited")
    return [
      "'policy.forkCommitments' prohibits this fork, yet it was carried out. It counts only as a rule being stated.",
    ];
  return [
    `'policy.forkCommitments' is ${shown(rule)}. That counts as a rule being stated, but says of no promise who owes it. Write assigned, shared or service.`,
  ];
};

const uncheckedPromises: Warning = (subject, operation) => {
  const { children, policy } = subject;
  const active = activeIds(subject);
  if (active.length === 0 || children.length === 0) return [];
  const lost = missingFrom(idsOf(commitmentsOf(children)), active);
  if (policy.forkCommitments === "service") {
    return operation === "fork" || lost.length === 0
      ? []
      : [`No child lists ${named(lost)}. 'service' excuses that, though it is a rule for forks and this is none.`];
  }
  const anyList = children.some(({ commitments }) => commitments);
  return anyList ? [] : [`No child has a 'commitments' list, so it was not checked who owes ${named(active)} now.`];
};

const endedInChild: Warning = (subject) => {
  const held = commitmentsOf(subject.children);
  const owed = idsOf(held.filter(({ status }) => (status ?? "active") === "active"));
  const listedIds = new Set(idsOf(held));
  const ended = missingFrom(owed, activeIds(subject)).filter((id) => listedIds.has(id));
  return ended.length > 0
    ? [`A parent owed ${named(ended)}, and no child lists that as active. How it ended was not checked.`]
    : [];
};

const assignedTwice: Warning = ({ children, policy }, operation) => {
  if (operation !== "fork" || policy.forkCommitments === "shared" || policy.forkCommitments === "service") return [];
  const held = children.flatMap((child) =>
    idsOf(commitmentsOf([child]).filter(({ status }) => (status ?? "active") === "active")),
  );
  const twice = [...groupBy(held, (id) => id)].flatMap(([id, times]) => (times.length > 1 ? id : []));
  return twice.length > 0
    ? [`More than one child lists ${named(twice)}, and the rule is not 'shared'. Each may carry it out.`]
    : [];
};

const receiptsDropped: Warning = ({ parents, children }, operation) => {
  // At a reset or a handoff it is a finding.
  if (operation === "reset" || operation === "handoff" || children.length === 0) return [];
  const all = idsOf(receiptsOf(parents));
  const heirs = operation === "fork" ? children.map((child) => [child]) : [children];
  const lost = unique(heirs.flatMap((heir) => missingFrom(idsOf(receiptsOf(heir)), all)));
  if (lost.length === 0) return [];
  return [
    `${counted(lost.length, "receipt")} of the parents, ${named(lost)}, did not reach ${operation === "fork" ? "every" : "any"} child, so an act may be repeated.`,
  ];
};

const WARNINGS = [unknownStatuses, unknownForkRule, uncheckedPromises, endedInChild, assignedTwice, receiptsDropped];

export const warningsFor: Warning = (subject, operation) => WARNINGS.flatMap((warning) => warning(subject, operation));
