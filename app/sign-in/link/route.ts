import { callerOfBrowser, signIn } from "@/lib/auth/sessions";
import { isFromAnotherSite, localPath } from "@/lib/auth/site";
import { follow } from "../step";

/** Serves `/sign-in?token=…`, which next.config.mjs rewrites to here. */
export function GET({ url, headers }: Request): Promise<Response> {
  const query = new URL(url).searchParams;
  const location = localPath(query.get("next"));
  return follow(location, async () => {
    // A link on another site must not change who the browser is signed in as.
    if (isFromAnotherSite(headers) && (await callerOfBrowser(headers))) return { location };
    return { location, headers: await signIn(headers, { token: query.get("token")?.trim() ?? "" }) };
  });
}
