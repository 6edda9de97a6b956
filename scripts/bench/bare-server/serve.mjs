import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import next from "next";

const app = next({ dev: false, dir: fileURLToPath(new URL(".", import.meta.url)) });
await app.prepare();
const server = createServer({ keepAliveTimeout: 65_000 }, app.getRequestHandler()).listen(0, "127.0.0.1");
await once(server, "listening");
console.log(`The bare server is running at http://127.0.0.1:${server.address().port}`);
