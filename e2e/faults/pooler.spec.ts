import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratchStore } from "../../lib/store/testing/scratch-store";
import { freePort, serverUser } from "../../scripts/lib/postgres.mjs";
import { expect, test } from "../support";
import { activate, refund } from "./workload";

const PGBOUNCER = "/usr/sbin/pgbouncer";

async function startPgBouncer(databaseUrl: string, folder: string) {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const settings = [
    "[databases]",
    `* = host=${url.hostname} port=${url.port || 5432} user=${url.username} password=${url.password}`,
    "[pgbouncer]",
    ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir =", "auth_type = any"],
    ...["pool_mode = transaction", "default_pool_size = 3"],
  ];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const pooler = spawn(PGBOUNCER, ["pgbouncer.ini"], { cwd: folder, ...serverUser() });
  let output = "";
  pooler.stderr.on("data", (text) => (output += text));
  await expect.poll(() => output).toContain("process up");
  url.host = `127.0.0.1:${port}`;
  return { url: url.href, stop: () => pooler.kill("SIGQUIT") && once(pooler, "exit") };
}

test("the gate works behind PgBouncer in transaction mode", async ({ startServer, scratchDir }) => {
  test.skip(!process.env.TEST_DATABASE_URL || !existsSync(PGBOUNCER), "needs TEST_DATABASE_URL and PgBouncer");
  const store = await createScratchStore(process.env.TEST_DATABASE_URL);
  const pooler = await startPgBouncer(store.env.DATABASE_URL, scratchDir);
  try {
    const server = await startServer({ store, env: { DATABASE_URL: pooler.url } });
    const { api } = server;
    const lineages = await Promise.all(Array.from({ length: 10 }, () => activate(api)));
    const asked = lineages.flatMap((id) =>
      [1, 2, 3].map(() => api.send("POST", `/incarnations/${id}/commands`, refund("a"))),
    );
    const answers = (await Promise.all(asked)).map(({ body }) => body.decision ?? body.code).sort();
    expect(answers).toEqual([...Array(20).fill("effect-unconfirmed"), ...Array(10).fill("proceed")]);
    expect((await api.get("/lineages")).items).toHaveLength(10);
    await server.stop();
  } finally {
    await pooler.stop();
    await store.remove();
  }
});
