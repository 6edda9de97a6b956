import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { isUnavailable } from "../errors";
import { MAX_WAIT_MS } from "./driver";
import { SqliteConnection } from "./sqlite-connection";
import { SqliteWriter } from "./sqlite-writer";

async function newWriter() {
  const folder = mkdtempSync(join(tmpdir(), "stemma-writer-"));
  const connection = await SqliteConnection.open(join(folder, "store.db"));
  onTestFinished(() => {
    vi.restoreAllMocks();
    connection.client.close();
    rmSync(folder, { recursive: true });
  });
  connection.client.exec("PRAGMA journal_mode = WAL; CREATE TABLE t (value)");
  // A batch would otherwise close early on a slow machine.
  vi.spyOn(performance, "now").mockReturnValue(0);

  const writer = new SqliteWriter(connection);
  async function write(value: string, { keep = true, lengthy = false } = {}) {
    const tx = await writer.begin(lengthy);
    try {
      await tx.execute("INSERT INTO t VALUES (?)", [value]);
      if (keep) await tx.commit();
    } finally {
      await tx.rollback();
    }
  }
  const statements = vi.spyOn(connection, "execute");
  const commits = () => statements.mock.calls.filter(([sql]) => sql === "COMMIT").length;
  const values = () => connection.client.prepare("SELECT value FROM t").pluck().all();
  return { connection, writer, write, commits, values };
}

test("writes that arrive together share one commit, and none ends before it, not even one that is undone", async () => {
  const { write, commits, values } = await newWriter();
  const seen = await Promise.all([write("a"), write("b", { keep: false }), write("c")].map((one) => one.then(commits)));
  expect(seen).toEqual([1, 1, 1]);
  expect(values()).toEqual(["a", "c"]);
});

test("a lengthy write does not keep those before it waiting", async () => {
  const { write, commits } = await newWriter();
  expect(await Promise.all([write("a").then(commits), write("b", { lengthy: true }).then(commits)])).toEqual([1, 2]);
});

test("when the disk fills, no write that was lost with its batch is reported as kept", async () => {
  const { connection, write, values } = await newWriter();
  connection.client.pragma("max_page_count = 10");
  const texts = ["a", "b", "x".repeat(100_000), "c"];
  const outcomes = await Promise.allSettled(texts.map((text) => write(text)));

  expect(texts.filter((_, n) => outcomes[n].status === "fulfilled")).toEqual(values());
  expect(outcomes[2].status).toBe("rejected");
  for (const outcome of outcomes) if (outcome.status === "rejected") expect(isUnavailable(outcome.reason)).toBe(true);
  await write("later");
  expect(values()).toContain("later");
});

test("writes wait for a rewrite of the file however long it takes, but not for a stuck write", async () => {
  const { writer, write, values } = await newWriter();
  const clock = vi.spyOn(Date, "now").mockReturnValue(0);
  await Promise.all([writer.withoutWriting(() => clock.mockReturnValue(10 * MAX_WAIT_MS)), write("a"), write("b")]);
  expect(values()).toEqual(["a", "b"]);

  const stuck = await writer.begin();
  const behind = write("c").catch(isUnavailable);
  clock.mockReturnValue(20 * MAX_WAIT_MS);
  await stuck.commit();
  expect(await behind).toBe(true);
});
