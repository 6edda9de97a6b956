import { useState } from "react";
import type { Answer, Input, JsonRoute } from "@/lib/client/routes";
import { keyOf } from "@/lib/contract/digest";
import { api } from "./api";
import { newId } from "./review/new-id";

/** Sends a write so that trying the same one again, after a lost answer, gets the first answer and no second write. */
export function useSendOnce(): <R extends JsonRoute>(route: R, input: Input<R>) => Promise<Answer<R>> {
  const [form] = useState(newId);
  return (route, input) => api.call(route, { ...input, idempotencyKey: keyOf(form, route, input) });
}
