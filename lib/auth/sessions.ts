import type { StaffCaller } from "@/lib/contract/caller";
import { isRefusal } from "@/lib/contract/refusal";
import { callerOfTokenSession, startTokenSession } from "./token-sessions";

/** Who this browser is signed in as, if anyone. */
export async function callerOfBrowser(headers: Headers): Promise<StaffCaller | null> {
  if (!headers.has("cookie")) return null;
  try {
    return await callerOfTokenSession(headers);
  } catch (error) {
    if (isRefusal(error) && error.code === "unauthenticated") return null;
    throw error;
  }
}

export async function signIn(headers: Headers, request: { token: string }): Promise<Headers> {
  return new Headers({ "set-cookie": await startTokenSession(headers, request.token) });
}
