import * as z from "zod/mini";
import { findAdminToken } from "../auth/admin-token";
import { readEnvironment } from "../environment";
import { findLocalAddress } from "../local-address";

const DEFAULT_URL = "http://127.0.0.1:3000";
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

const environment = z.object({
  STEMMA_URL: z.optional(z.url({ protocol: /^https?$/, error: `must be an address such as ${DEFAULT_URL}` })),
  STEMMA_TOKEN: z.optional(
    z.string().check(z.trim(), z.regex(/^[!-~]+$/, "must be a token, which is ASCII without spaces")),
  ),
});

export interface ServerAddress {
  url: string;
  token: string | undefined;
}

/** STEMMA_URL and STEMMA_TOKEN, or else the local server and its admin token, which is never sent to another machine. */
export function serverAddress(): ServerAddress {
  const env = readEnvironment(environment);
  const local = findLocalAddress() ?? DEFAULT_URL;
  const url = (env.STEMMA_URL ?? local).replace(/(\/api\/v1)?\/*$/, "");
  const isLocal = url === local || LOOPBACK.includes(new URL(url).hostname);
  return { url, token: env.STEMMA_TOKEN ?? ((isLocal && findAdminToken()) || undefined) };
}
