import type { IncomingMessage } from "node:http";
import type { Reply, Transport } from "@/lib/client/transport";
import { type ServerAddress, serverAddress } from "../server-address";
import { serverTransport } from "../server-transport";

/** Node takes longer to load its `fetch` than a hook may take in all. */
async function plainFetch(url: string, { method, headers, body, signal }: RequestInit): Promise<Reply> {
  const { request } = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  const options = { method, headers: headers as Record<string, string>, signal: signal ?? undefined };
  const answer = await new Promise<IncomingMessage>((resolve, reject) =>
    request(url, options, resolve).on("error", reject).end(body),
  );
  let text = "";
  for await (const piece of answer.setEncoding("utf8")) text += piece;
  const status = answer.statusCode ?? 0;
  return {
    ok: status >= 200 && status < 300,
    status,
    headers: { get: (name) => answer.headers[name]?.toString() ?? null },
    text: async () => text,
  };
}

/** For JSON routes. Someone waits for every hook, so a server that does not answer counts as one that is down. */
export function hookTransport(timeoutMs: number, address: ServerAddress = serverAddress()): Transport {
  return serverTransport({ address, timeoutMs, fetch: plainFetch });
}
