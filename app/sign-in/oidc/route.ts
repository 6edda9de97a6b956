import { startOidc } from "@/lib/auth/oidc";
import { localPath } from "@/lib/auth/site";
import { follow } from "../step";

export function GET({ url, headers }: Request): Promise<Response> {
  const next = localPath(new URL(url).searchParams.get("next"));
  return follow(next, () => startOidc(headers, next));
}
