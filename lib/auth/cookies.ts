import { signInKey } from "@/lib/store/people/shared-key";
import { hashSecret } from "./secrets";

export const SESSION_SECONDS = 7 * 24 * 3600;

export function settingCookies(cookies: readonly string[]): Headers {
  return new Headers(cookies.map((cookie): [string, string] => ["set-cookie", cookie]));
}

/** Browsers share cookies between the ports of a host. Each store has its own names, so two can be open at once. */
export async function cookiePrefix(): Promise<string> {
  return `stemma-${hashSecret(await signInKey()).slice(0, 8)}`;
}
