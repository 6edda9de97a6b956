import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { database } from "@/lib/store/database";
import { execute } from "@/lib/store/sql";

// The gate's baseline: all that any durable service must do for a request, and no more.

const INSERT = `INSERT INTO "Branch" ("lineageId", "key", "seq", "state") VALUES ('bare', ?, 1, '{}')`;

const db = await database();
const server = createServer({ keepAliveTimeout: 65_000 }, async (request, response) => {
  const { key } = (await json(request)) as { key: string };
  await execute(db, INSERT, [key]);
  response.setHeader("content-type", "application/json").end(JSON.stringify({ key }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(`The bare server is running at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
