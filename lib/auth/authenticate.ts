import type { Caller } from "@/lib/contract/caller";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import type { Whoami } from "@/lib/api/schemas/people";
import { findTranscriptId } from "@/lib/store/people/credentials";
import { callerOfSecret } from "./bearer";
import { countRequest, countStranger } from "./rate-limits";
import { callerOfBrowser } from "./sessions";
import { clientAddress, isFromAnotherSite } from "./site";

/** Who sent a request to the API: the bearer of a token or credential, or a signed-in browser. */
export async function authenticate(request: Request): Promise<Caller> {
  try {
    const caller = await identify(request);
    await countRequest(`${caller.actor.kind}:${caller.actor.id}`);
    return caller;
  } catch (error) {
    if (isRefusal(error) && error.code === "unauthenticated") await countStranger(clientAddress(request.headers));
    throw error;
  }
}

async function identify({ headers }: Request): Promise<Caller> {
  const [scheme, ...words] = (headers.get("authorization") ?? "").split(/\s+/);
  // Other schemes are left alone, since a proxy in front may use Basic.
  if (scheme?.toLowerCase() === "bearer" && words.length > 0) return callerOfSecret(words.join(" "));

  const caller = await callerOfBrowser(headers);
  if (!caller) throw new Refusal("unauthenticated", "Sign in, or send the header 'Authorization: Bearer <token>'.");
  refuseOtherSites(headers);
  return caller;
}

export function refuseOtherSites(headers: Headers): void {
  if (!isFromAnotherSite(headers)) return;
  throw new Refusal(
    "forbidden",
    "This request came from another site's page. Open Stemma itself, or send a token. Behind a proxy, set STEMMA_PUBLIC_URL.",
  );
}

export async function whoami(caller: Caller): Promise<Whoami> {
  const { role, actor } = caller;
  const who = {
    role,
    name: actor.name,
    actor,
    label: null,
    fleet: null,
    lineageId: null,
    incarnationId: null,
    transcriptId: null,
  };
  if (caller.role !== "agent") return { ...who, label: caller.label ?? null, fleet: caller.fleet ?? null };
  const { lineageId, incarnationId } = caller;
  return { ...who, lineageId, incarnationId, transcriptId: await findTranscriptId(lineageId, incarnationId) };
}
