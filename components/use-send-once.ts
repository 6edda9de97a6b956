import { useState } from "react";
import { keyOf } from "@/lib/contract/digest";
import { api } from "./api";
import { newId } from "./review/new-id";

/** Sends a write so that trying the same one again, after a lost answer, gets the first answer and no second write. */
export function useSendOnce(): <Answer>(path: string, body: unknown) => Promise<Answer> {
  const [form] = useState(newId);
  return (path, body) => api(path, { body, headers: { "idempotency-key": keyOf(form, path, body) } });
}
