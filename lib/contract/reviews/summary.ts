import { groupBy, first } from "../lists";
import { distinctNames } from "../names";
import type { Finding } from "../schema/plan";
import type { ReviewSummary } from "../schema/reviews";
import type { Facts } from "../state/facts";
import type { ReviewRow } from "../state/rows";
import { clipped, listed } from "../words";
import { followParents, parentIdsOf } from "./follow";
import { stakesOf } from "./stakes";

const NAME_LENGTH = 40;

function titleOf({ alert, request, origin, act, rule }: ReviewRow, names: string[]): string {
  if (rule) return "Add a rule to the policy";
  if (act)
    return `${act.grounds.includes("repeat") ? "Repeat" : "Allow"} ${act.action} on ${clipped(act.target, 2 * NAME_LENGTH)}`;
  const parents = distinctNames(names);
  if (!request) return `${sentenceCase(alert?.code ?? "alert")}: ${listed(parents)}`;
  if (request.type === "merge") return `Merge ${listed(parents)}`;
  if (origin === "suspension") return `Replicas of ${listed(parents)} acted independently`;
  if (origin === "observed") return `Assign the promises of ${listed(parents)}, which was forked`;
  return `Fork ${listed(parents)} into ${listed(distinctNames(request.children.map(({ name }) => name)))}`;
}

const sentenceCase = (code: string): string =>
  code.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());

/** `findings` are those of its plan now, which only an open fork, merge or clash has. */
export function summaryOf(facts: Facts, row: ReviewRow, findings: readonly Finding[]): ReviewSummary {
  const { id, kind, status, origin, requestedBy, openedAt, alert, decision, request } = row;
  const current = request && status === "open" && origin !== "observed" ? followParents(facts, request) : request;
  const contested = row.clash && facts.need("commitment", first(row.commitments));
  const about = alert ?? row.act ?? contested;
  const parents = current ? parentIdsOf(current) : about ? [about.incarnationId] : [];
  const names = facts.needAll("incarnation", parents).map(({ name }) => name);
  const ownCode = row.act && status === "open" ? "approval-required" : alert?.code;
  const counts = [...groupBy(findings, ({ code }) => code)].map(([code, found]) => ({ code, count: found.length }));
  return {
    id,
    lineageId: facts.lineageId,
    lineageName: facts.lineage.name,
    fleetId: facts.lineage.fleetId,
    kind,
    status,
    origin,
    title: contested ? `Promises clash on ${clipped(contested.subject ?? "", 2 * NAME_LENGTH)}` : titleOf(row, names),
    requestedBy,
    reason: row.reason,
    openedAt,
    parents,
    findings: ownCode ? [{ code: ownCode, count: 1 }] : counts,
    alert,
    stakes: stakesOf(facts, row, findings),
    group: row.group,
    assignee: row.assignee,
    dueAt: row.dueAt,
    comments: row.comments.length,
    decision,
  };
}
