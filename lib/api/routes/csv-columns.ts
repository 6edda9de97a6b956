import { unique } from "@/lib/contract/lists";
import type { Cause, Effect } from "@/lib/contract/schema/manifest";
import { showValue } from "@/lib/contract/words";
import type { Columns } from "../frame/csv";
import type { Activity } from "../schemas/fleet-views";
import type { ListedRefusal } from "../schemas/limits";
import type { ListedCommitment, ListedEffect } from "../schemas/overview";

// The columns of each spreadsheet. They keep the API's words, since programs read them too.

const whence: Columns<{ lineageId: string; lineageName: string; fleetId: string | null }> = {
  lineage: ({ lineageName }) => lineageName,
  lineage_id: ({ lineageId }) => lineageId,
  fleet: ({ fleetId }) => fleetId,
};

const act: Columns<Pick<Effect, "action" | "target" | "amount" | "for">> = {
  action: ({ action }) => action,
  target: ({ target }) => target,
  amount: ({ amount }) => amount?.value,
  unit: ({ amount }) => amount?.unit,
  creditor: (item) => item.for,
};

const ending: Columns<{ status: string; cause: Cause }> = {
  status: ({ status }) => status,
  status_at: ({ cause }) => cause.at,
  status_by: ({ cause }) => cause.by.name,
  status_because: ({ cause }) => cause.because,
};

export const COMMITMENT_COLUMNS: Columns<ListedCommitment> = {
  at: ({ createdAt }) => createdAt,
  id: ({ id }) => id,
  creditor: ({ creditor }) => creditor,
  subject: ({ subject }) => subject,
  terms: ({ terms }) => terms,
  due_at: ({ dueAt }) => dueAt,
  agent: ({ settledBy, owedBy }) => (settledBy ? [settledBy] : owedBy).map(({ name }) => name).join("; "),
  ...ending,
  ...whence,
};

export const EFFECT_COLUMNS: Columns<ListedEffect> = {
  at: ({ occurredAt }) => occurredAt,
  id: ({ key }) => key,
  ...act,
  summary: ({ summary }) => summary,
  discharges: ({ discharges }) => discharges,
  receipt: ({ receipt }) => (receipt === null ? null : showValue(receipt)),
  further_attempts_with_receipt: ({ otherAttempts }) =>
    otherAttempts.length > 0 ? String(otherAttempts.length) : null,
  approved_by: ({ approval }) => approval?.by.name,
  agent: ({ incarnationName }) => incarnationName,
  ...ending,
  ...whence,
};

const STATEMENT_HEADINGS = unique([
  ...["at", "id", "creditor", "subject", "terms", "due_at"],
  ...Object.keys(EFFECT_COLUMNS),
]);

export const STATEMENT_COLUMNS: Columns<Activity> = {
  kind: ({ kind }) => kind,
  ...Object.fromEntries(
    STATEMENT_HEADINGS.map((heading) => [
      heading,
      (item: Activity) =>
        item.kind === "effect" ? EFFECT_COLUMNS[heading]?.(item) : COMMITMENT_COLUMNS[heading]?.(item),
    ]),
  ),
};

export const REFUSAL_COLUMNS: Columns<ListedRefusal> = {
  first_at: ({ firstAt }) => firstAt,
  last_at: ({ lastAt }) => lastAt,
  count: ({ count }) => count,
  code: ({ code }) => code,
  ...act,
  agent: ({ incarnationName }) => incarnationName,
  ...whence,
};
