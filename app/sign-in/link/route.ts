import { countStranger } from "@/lib/auth/rate-limits";
import { callerOfBrowser, signIn } from "@/lib/auth/sessions";
import { clientAddress, isFromAnotherSite, localPath } from "@/lib/auth/site";
import { refusalFor } from "@/lib/http/failure";
import { seeOther } from "@/lib/http/redirect";

/** Serves `/sign-in?token=…`, which proxy.ts sends here. */
export async function GET({ url, headers }: Request): Promise<Response> {
  const query = new URL(url).searchParams;
  const next = localPath(query.get("next"));
  try {
    await countStranger(clientAddress(headers));
    // A link on another site must not change who the browser is signed in as.
    if (isFromAnotherSite(headers) && (await callerOfBrowser(headers))) return seeOther(next);
    return seeOther(next, await signIn(headers, { token: query.get("token")?.trim() ?? "" }));
  } catch (error) {
    const { code } = refusalFor(error, "GET /sign-in");
    const problem = code === "unauthenticated" || code === "forbidden" ? "bad-link" : code;
    return seeOther(`/sign-in?${new URLSearchParams({ problem, next })}`);
  }
}
