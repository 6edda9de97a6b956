import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

/** Long enough to upload the largest file that an import takes. */
const REQUEST_TIMEOUT_MS = 3600_000;
/** Longer than a proxy's usual minute, so that the proxy is the one to close an idle connection. */
const KEEP_ALIVE_MS = 65_000;
const SWEEP_MS = 50;

export interface HttpServer {
  server: Server;
  port: number;
  /** Takes no more requests, and resolves when those under way are answered or `graceMs` has passed. */
  drain(graceMs: number): Promise<void>;
}

export async function listen(host: string, port: number, handle: RequestListener): Promise<HttpServer> {
  const underWay = new Set<ServerResponse>();
  const options = { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(options, (request, response) => {
    underWay.add(response);
    response.once("close", () => underWay.delete(response));
    if (!server.listening) response.shouldKeepAlive = false;
    handle(request, response);
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw cannotListen(host, port, error);
  });

  function sweep(): void {
    for (const response of underWay) {
      // A live feed never ends by itself, and its reader reconnects.
      if (String(response.getHeader("content-type")).startsWith("text/event-stream")) response.destroy();
    }
    if (underWay.size === 0) server.closeAllConnections();
  }

  async function drain(graceMs: number): Promise<void> {
    const closed = once(server.close(), "close");
    for (const response of underWay) response.shouldKeepAlive = false;
    const sweeping = setInterval(sweep, SWEEP_MS);
    const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
    await closed;
    clearInterval(sweeping);
    clearTimeout(deadline);
  }

  return { server, port: (server.address() as AddressInfo).port, drain };
}

function cannotListen(host: string, port: number, error: NodeJS.ErrnoException): Error {
  if (error.code === "EADDRINUSE") {
    return new Error(`Port ${port} is in use, perhaps by another Stemma. Stop that program, or set PORT to another.`);
  }
  return new Error(`Cannot listen on ${host}:${port} (${error.code}). Check STEMMA_HOST and PORT.`);
}
