import { newId, type Context } from "../context";
import type { DecidedOf } from "../events/catalogue";
import type { Alert } from "../schema/reviews";

/** Tells a reviewer of something without blocking it. */
export function openAlert(
  context: Context,
  alert: Alert,
  id = newId(context, "alert", alert.code),
): DecidedOf<"review.opened"> {
  return { type: "review.opened", actor: context.caller.actor, data: { id, kind: "alert", origin: "request", alert } };
}
