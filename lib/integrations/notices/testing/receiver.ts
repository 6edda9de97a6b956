import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import type { NoticeMessage } from "../../../api/schemas/connect";

export const SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;

/** Listens on loopback, and answers with `status`. Reading `messages` checks every signature. */
export async function startReceiver() {
  const requests: { headers: Record<string, string>; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers as Record<string, string>, body: await text(request) });
    response.writeHead(receiver.status, { location: "/elsewhere", ...receiver.headers }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`,
    status: 204,
    headers: {} as Record<string, string>,
    requests,
    get messages() {
      return requests.map(({ headers, body }) => ({
        id: headers["webhook-id"],
        ...(new Webhook(SECRET).verify(body, headers) as NoticeMessage),
      }));
    },
    close() {
      server.close().closeAllConnections();
    },
  };
  return receiver;
}
