import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect, expectAccessible, signIn, test, type Server } from "./support";

async function promise(server: Server, id: string, terms = "Refund 40 EUR") {
  await server.api.post("/incarnations/desk/commands", { type: "commitment.create", id, creditor: "customer", terms });
}

async function openDesk(server: Server) {
  await server.api.post("/operations", {
    type: "activate",
    child: { id: "desk", name: "Desk" },
    sponsor: "support",
    scopes: [],
  });
  await promise(server, "first");
  return server;
}

/** As someone who owns the file would, and so can drop its triggers. */
function tamper(file: string, sql: string) {
  const store = new Database(file);
  for (const name of store.prepare("SELECT name FROM sqlite_master WHERE type = 'trigger'").pluck().all())
    store.exec(`DROP TRIGGER "${name}"`);
  store.exec(sql).close();
}

const fileOf = (server: Server) => join(server.store.env.STEMMA_DATA_DIR, "stemma.db");

test("a checkpoint shows a store that was rolled back to a backup, and an export that was cut short", async ({
  startServer,
  scratchDir,
}) => {
  const server = await openDesk(await startServer());
  const [backup, checkpoint, exported] = ["backup.db", "checkpoint.json", "log.ndjson.gz"].map((name) =>
    join(scratchDir, name),
  );
  expect(await server.stemma(["backup", backup])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("4 events in 1 lineage"),
  });
  expect((await server.stemma(["backup", backup])).stderr).toContain("never overwrites");
  await promise(server, "second");
  await server.stemma(["checkpoint", "-o", checkpoint]);
  await promise(server, "third");
  expect((await server.stemma(["checkpoint", "-o", checkpoint])).stderr).toContain("never overwrites");
  const verify = (...args: string[]) => server.stemma(["verify", ...args, "--checkpoint", checkpoint]);

  expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining("agrees with the checkpoint") });
  expect((await server.stemma(["verify", backup])).code).toBe(0);
  expect(await verify(backup)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Event 5 of lineage 'desk': It is missing"),
  });

  const lines = (await server.stemma(["export", "--all"])).stdout.split("\n");
  writeFileSync(exported, gzipSync(lines.join("\r\n")));
  expect((await verify(exported)).code).toBe(0);
  writeFileSync(exported, lines.slice(0, 3).join("\n"));
  expect((await verify(exported)).stdout).toContain("Event 4 of lineage 'desk': It is missing");

  expect((await verify("--public-key", "another")).stderr).toContain("not by another");
  writeFileSync(checkpoint, readFileSync(checkpoint, "utf8").replace('"seq": 5', '"seq": 3'));
  expect(await verify(exported)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("signature does not match"),
  });
});

test("a rebuild repairs the read tables of a running store, but never papers over a bad log", async ({
  startServer,
  page,
}) => {
  const server = await openDesk(await startServer());
  await signIn(page, server);
  const manifest = await server.api.get("/incarnations/desk");
  tamper(fileOf(server), `DELETE FROM "Membership"`);
  expect((await server.stemma(["rebuild"])).code).toBe(0);
  expect(await server.api.get("/incarnations/desk")).toEqual(manifest);
  await page.goto(`${server.url}/lineages/desk`);
  await expect(page.getByRole("button", { name: "Log verified" })).toBeVisible();

  tamper(fileOf(server), `UPDATE "Event" SET "data" = replace("data", '40 EUR', '4 EUR')`);
  for (const command of ["verify", "rebuild", "checkpoint"]) {
    const { code, stdout, stderr } = await server.stemma([command]);
    expect([code, stdout + stderr]).toEqual([
      1,
      expect.stringContaining("Event 4 of lineage 'desk': Its data was altered"),
    ]);
  }
  await page.reload();
  await page.getByRole("button", { name: "Log broken" }).click();
  await expect(page.getByRole("dialog")).toContainText("Event 4 does not verify");
  await expectAccessible(page);
});

test("an admin erases a leaked detail, and the log moves to another store without it", async ({
  startServer,
  page,
  scratchDir,
}) => {
  const [from, to] = [await openDesk(await startServer()), await startServer()];
  await promise(from, "leak", "Refund to card 4111 1111");
  await signIn(page, from);
  await page.goto(`${from.url}/lineages/desk?tab=log`);
  await page.getByRole("row").filter({ hasText: "4111" }).getByRole("button", { name: "Erase text" }).click();
  await page.getByLabel("Reason").fill("A card number");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Erase for good" }).click();
  await expect(page.getByText("Erased text from 1 event", { exact: true })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("4111");
  expect((await from.stemma(["erase", "desk", "4", "--reason", "The customer asked"])).stdout).toContain("1 event");

  const file = join(scratchDir, "log.ndjson");
  await from.stemma(["export", "--all", "-o", file]);
  expect((await to.stemma(["import", file])).code).toBe(0);
  expect((await to.stemma(["export", "--all"])).stdout).toBe(readFileSync(file, "utf8"));
  expect((await to.stemma(["verify"])).stdout).toContain("7 events in 1 lineage, 2 erased on the record");
});
