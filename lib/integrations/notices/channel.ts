import type { NoticeMessage } from "@/lib/api/schemas/connect";
import { VERSION } from "@/lib/version";

export const TIMEOUT_MS = 15_000;

/** `waitSeconds` is what the receiver asked for. `gone` says that it wants no more messages. */
export type Failure = { why: string; waitSeconds?: number; gone?: boolean };

/** Answers with why it failed, or null. `id` is the same in every attempt. */
export type Send = (message: NoticeMessage, id: string) => Promise<Failure | null>;

function failureOf({ status, headers }: Response): Failure {
  const asked = headers.get("retry-after") ?? "";
  const waitSeconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return { why: `HTTP ${status}`, waitSeconds: waitSeconds || undefined, gone: status === 410 };
}

export async function postJson(url: string, body: string, more: Record<string, string> = {}): Promise<Failure | null> {
  const headers = { "content-type": "application/json", "user-agent": `Stemma/${VERSION}`, ...more };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? null : failureOf(response);
  } catch (error) {
    // Only the code is kept, since an error's message may quote the address.
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    return { why: name === "TimeoutError" ? "no answer in time" : String(cause?.code ?? "no connection") };
  }
}
