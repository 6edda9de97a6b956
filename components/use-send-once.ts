import { useState } from "react";
import type { Answer, Input, JsonRoute } from "@/lib/client/routes";
import { keyOf } from "@/lib/contract/digest";
import { api } from "./api";
import { newId } from "./review/new-id";

/** Sends a write so that trying the same one again, after a lost answer, gets the first answer and no second write. */
export function useSendOnce(): <R extends JsonRoute>(route: R, input: Input<R>, round?: number) => Promise<Answer<R>> {
  const [form] = useState(newId);
  // A form that stays open after a write gives a new `round`, so that it can make the same write again.
  return (route, input, round = 0) => api.call(route, { ...input, idempotencyKey: keyOf(form, round, route, input) });
}
