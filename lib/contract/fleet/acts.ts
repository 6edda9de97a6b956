// One act happens once, whichever of a fleet's lineages asks for it.

import { type Caller, reaches } from "../caller";
import type { Context } from "../context";
import type { Decided } from "../events/catalogue";
import { showEffect } from "../manifest";
import { Refusal } from "../refusal";
import { openAlert } from "../reviews/alerts";
import { closeAsObsolete } from "../reviews/obsolete";
import type { Effect } from "../schema/manifest";
import type { Facts } from "../state/facts";
import type { FiledQuery, Located } from "../state/outside";
import type { EffectRow } from "../state/rows";
import { topics } from "./filings";

export const LEASE_ALERT = "effect-in-doubt";

export function actQuery(fleetId: string, actKey: string): FiledQuery<"effect"> {
  const topic = topics.act(fleetId, actKey);
  return { outside: "filed", of: "effect", topic, limit: 1, lock: topic };
}

/** The fleet's attempt at this act that is in doubt, or else its latest confirmed one, if that is in another lineage. */
export function actElsewhere(facts: Facts, actKey: string): Located<"effect"> | null {
  const { fleetId } = facts.lineage;
  const [latest] = fleetId === null ? [] : facts.outside(actQuery(fleetId, actKey));
  return latest && latest.lineage.id !== facts.lineageId ? latest : null;
}

/** A model will read the detail, so for every caller it says no more than an agent may know. */
export function refusalForActElsewhere(
  { action, target }: Pick<Effect, "action" | "target">,
  { lineage, row }: Located<"effect">,
  caller: Caller,
): Refusal {
  const { status, occurredAt } = row;
  const shown = reaches(caller, lineage)
    ? { ...showEffect(row), lineageId: lineage.id }
    : { action, target, status, occurredAt };
  const [code, fate] =
    status === "unconfirmed"
      ? ([
          "effect-unconfirmed",
          "and nobody knows yet whether it happened. Do not act: ask again once that is known",
        ] as const)
      : (["possible-repeat", "and has happened. Do not do it again"] as const);
  const detail = `${action} on ${target} was begun in another conversation at ${occurredAt}, ${fate}.`;
  return new Refusal(code, detail, { effect: { ...shown, elsewhere: true } });
}

/** An attempt that outlives its lease holds up every other conversation, so a person is told. */
export function alertIfLeaseEnded(facts: Facts, key: string, context: Context): Decided[] {
  const { status, leaseEndsAt, alertId, action, target, incarnationId } = facts.need("effect", key);
  if (status !== "unconfirmed" || alertId || leaseEndsAt === null || context.now < leaseEndsAt) return [];
  const message = `Nobody knows whether ${action} on ${target} happened. Until a check says, no conversation of the fleet can do it.`;
  const opened = openAlert(context, { code: LEASE_ALERT, message, incarnationId, refs: [key] });
  return [{ ...opened, data: { ...opened.data, effects: [key] } }];
}

export function closeLeaseAlert(facts: Facts, { alertId }: EffectRow): Decided[] {
  const isOpen = alertId !== null && facts.need("review", alertId).status === "open";
  return isOpen ? [closeAsObsolete(alertId, "It is now known whether the act happened.")] : [];
}
