import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import {
  hostHeaderValidationResponse,
  INTERNAL_ERROR,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { HttpHosts, problem } from "./http-hosts";
import { messageOf } from "./messages";
import type { Host, Relay } from "./relay";

/** `token` is what a host must show. Without one, `hostname` is on loopback. */
export type Address = { hostname: string; port: number; token?: string };
export type Listener = { url: string; close(): Promise<void> };

const PATH = "/mcp";
const LAST_WORDS_MS = 200;

const hashOf = (text: string): Buffer => createHash("sha256").update(text).digest();

/** A web page can reach loopback, by its address or under a name of the page's own. It cannot know the token. */
function turnAway(request: Request, { token }: Address): Response | undefined {
  const fromElsewhere = originValidationResponse(request, localhostAllowedOrigins());
  if (fromElsewhere) return fromElsewhere;
  if (!token) return hostHeaderValidationResponse(request, localhostAllowedHostnames());
  const shown = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  if (timingSafeEqual(hashOf(shown), hashOf(token))) return undefined;
  const refusal = problem(401, "Send the proxy's STEMMA_PROXY_TOKEN as 'Authorization: Bearer <token>'.");
  refusal.headers.set("www-authenticate", "Bearer");
  return refusal;
}

export async function listen(address: Address, connect: (host: Host) => Promise<Relay>): Promise<Listener> {
  const hosts = new HttpHosts(connect);
  const server = createServer(
    getRequestListener(
      async (request, { outgoing }) => {
        const refusal = turnAway(request, address);
        if (refusal) return refusal;
        if (new URL(request.url).pathname !== PATH) return problem(404, `The proxy serves MCP at ${PATH}.`);
        if (!server.listening) return problem(503, "The proxy is stopping.", INTERNAL_ERROR);
        return hosts
          .serve(request, outgoing as ServerResponse)
          .catch((error: unknown) => problem(502, messageOf(error), INTERNAL_ERROR));
      },
      { overrideGlobalObjects: false },
    ),
  );
  const { hostname, port } = address;
  await once(server.listen(port, hostname.replace(/^\[|\]$/g, "")), "listening").catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new Error(`Cannot listen on ${hostname}:${port} (${code}). Give --listen another address.`);
    },
  );
  return {
    url: `http://${hostname}:${(server.address() as AddressInfo).port}${PATH}`,
    async close() {
      const closed = once(server.close(), "close");
      await hosts.close();
      const timer = setTimeout(() => server.closeAllConnections(), LAST_WORDS_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}
