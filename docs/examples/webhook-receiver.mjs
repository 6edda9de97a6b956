// Prints each review that opens. Give it the server's STEMMA_WEBHOOK_SECRET.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const webhook = new Webhook(process.env.STEMMA_WEBHOOK_SECRET);
const seen = new Set();

const server = createServer(async (request, response) => {
  try {
    const { data: review } = webhook.verify(await buffer(request), request.headers);
    // A message can come more than once, always with the same id.
    const id = request.headers["webhook-id"];
    if (!seen.has(id)) console.log(`${review.title}: ${review.url}`);
    seen.add(id);
    response.writeHead(204).end();
  } catch {
    response.writeHead(400).end();
  }
});

server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () => {
  console.log(`Listening at http://127.0.0.1:${server.address().port}`);
});
