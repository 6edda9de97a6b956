import { type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import type { Reply, Transport } from "@/lib/client/transport";
import { type ServerAddress, serverAddress } from "../server-address";
import { serverTransport } from "../server-transport";

/** Node takes longer to load its `fetch` than a hook may take in all. */
async function plainFetch(url: string, { method, headers, body }: RequestInit, timeoutMs: number): Promise<Reply> {
  const request = url.startsWith("https:") ? httpsRequest : httpRequest;
  const [answer, text] = await new Promise<[IncomingMessage, string]>((resolve, reject) => {
    const sent = request(url, { method, headers: headers as Record<string, string> }, (message) => {
      let received = "";
      message.setEncoding("utf8").on("data", (piece: string) => (received += piece));
      message.on("end", () => resolve([message, received])).on("error", reject);
    });
    const timer = setTimeout(() => sent.destroy(new Error(`no answer in ${timeoutMs / 1000} s`)), timeoutMs);
    sent
      .on("close", () => clearTimeout(timer))
      .on("error", reject)
      .end(body);
  });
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
  return serverTransport({ address, fetch: (url, init) => plainFetch(url, init, timeoutMs) });
}
