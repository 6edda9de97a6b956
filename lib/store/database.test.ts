import { describe, expect, test } from "vitest";
import { database, dialect, isUniqueViolation, transaction } from "./database";
import { execute, query, send } from "./sql";
import { useScratchDatabase } from "./testing/scratch-database";

useScratchDatabase();

const branch = (lineageId, key = "a") => ({ lineageId, key, seq: 1, state: "{}" });
const countOf = async (tx, lineageId) =>
  (await query(tx, `SELECT "key" FROM "Branch" WHERE "lineageId" = ?`, [lineageId])).length;

const INSERT = `INSERT INTO "Branch" VALUES (?, ?, 1, '{}')`;

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

describe("transactions", () => {
  test("a write made while another transaction is open survives that one's rollback", async () => {
    const db = await database();
    const [begun, mayFail] = [gate(), gate()];
    const doomed = transaction(async (tx) => {
      await execute(tx, INSERT, ["doomed", "a"]);
      begun.open();
      await mayFail.opened;
      throw new Error("rolled back");
    });
    await begun.opened;

    const bystander = db.branch.create({ data: branch("bystander") }).then();
    expect(await countOf(db, "doomed")).toBe(0);
    mayFail.open();
    await expect(doomed).rejects.toThrow("rolled back");
    await bystander;

    expect([await countOf(db, "bystander"), await countOf(db, "doomed")]).toEqual([1, 0]);
  });

  test("a read-only transaction sees one snapshot and holds up no writer", async () => {
    const counts = await transaction(
      async (tx) => {
        const before = await countOf(tx, "snapshot");
        await transaction((other) => execute(other, INSERT, ["snapshot", "a"]));
        return [before, await countOf(tx, "snapshot")];
      },
      { readOnly: true },
    );
    expect(counts).toEqual([0, 0]);
    expect(await countOf(await database(), "snapshot")).toBe(1);
  });

  test("a read-only transaction cannot write", async () => {
    const write = transaction((tx) => execute(tx, INSERT, ["read-only", "a"]), { readOnly: true });
    await expect(write).rejects.toThrow(/read-?only/);
  });

  test("a transaction sees what it has sent, and no statement outlives it", async () => {
    let straggler;
    const doomed = transaction(async (tx) => {
      straggler = () => execute(tx, INSERT, ["shared", "late"]);
      await execute(tx, INSERT, ["shared", "sql"]);
      await send(tx, INSERT, ["shared", "sent"]);
      throw new Error(`saw ${await countOf(tx, "shared")}`);
    });
    await expect(doomed).rejects.toThrow("saw 2");
    await expect(straggler()).rejects.toThrow("already ended");
    expect(await countOf(await database(), "shared")).toBe(0);
  });

  test("success is reported only if the writes were kept, even when a failed statement was ignored", async () => {
    const kept = await transaction(async (tx) => {
      await execute(tx, INSERT, ["ignored", "a"]);
      await execute(tx, INSERT, ["ignored", "a"]).catch(() => {});
      return 1;
    }).catch(() => 0);
    expect(await countOf(await database(), "ignored")).toBe(kept);
  });

  test("a write that was sent and failed fails its transaction, with its own cause", async () => {
    const twice = transaction(async (tx) => {
      for (const key of ["a", "a", "b"]) await send(tx, INSERT, ["sent", key]);
    });
    expect(await twice.catch(isUniqueViolation)).toBe(true);
    expect(await countOf(await database(), "sent")).toBe(0);
  });

  test("of transactions that arrive together, each is kept or undone alone, and is visible once it is answered", async () => {
    const db = await database();
    const outcomes = await Promise.allSettled(
      Array.from({ length: 30 }, async (_, n) => {
        await transaction(async (tx) => {
          await execute(tx, INSERT, [`together ${n}`, "a"]);
          if (n % 3 === 0) throw new Error("refused");
        });
        return countOf(db, `together ${n}`);
      }),
    );
    for (const [n, outcome] of outcomes.entries()) {
      expect(outcome).toMatchObject(n % 3 ? { value: 1 } : { reason: { message: "refused" } });
      expect(await countOf(db, `together ${n}`)).toBe(n % 3 ? 1 : 0);
    }
  });

  test("transactions in one queue run in turn, whether or not those ahead fail", async () => {
    const append = async (tx) => execute(tx, INSERT, ["queue", String(await countOf(tx, "queue"))]);
    const fail = () => Promise.reject(new Error("failed"));
    const works = Array.from({ length: 30 }, (_, n) => (n % 3 ? append : fail));
    await Promise.allSettled(works.map((work) => transaction(work, { queue: "one" })));
    expect(await countOf(await database(), "queue")).toBe(20);
  });

  test("a unique violation is recognised from Prisma and from SQL", async () => {
    const db = await database();
    await db.branch.create({ data: branch("twice") });
    const insert = `INSERT INTO "Branch" VALUES ('twice', 'a', 1, '{}')`;
    expect(await db.branch.create({ data: branch("twice") }).catch(isUniqueViolation)).toBe(true);
    expect(await transaction((tx) => execute(tx, insert)).catch(isUniqueViolation)).toBe(true);
    expect(await query(db, "SELECT nonsense").catch(isUniqueViolation)).toBe(false);
  });
});

describe("portable SQL", () => {
  test("takes ? placeholders, and gives integers as numbers", async () => {
    const db = await database();
    expect(await execute(db, `INSERT INTO "Branch" VALUES (?, 'why?', ?, ?)`, ["sql", 7, "{}"])).toBe(1);
    const sql = `SELECT "key", "seq", COUNT(*) AS "count" FROM "Branch" WHERE "lineageId" = ? GROUP BY "key", "seq"`;
    const expected = [{ key: "why?", seq: 7, count: 1 }];
    expect(await query(db, sql, ["sql"])).toEqual(expected);
    expect(await transaction((tx) => query(tx, sql, ["sql"]))).toEqual(expected);
  });

  test("takes and gives booleans", async () => {
    const db = await database();
    const insert = `INSERT INTO "Lineage" ("id", "listed", "seq", "state", "source", "recordedAt", "lastActivityAt",
      "incarnations", "liveBranches", "quarantined", "openCommitments", "unconfirmedEffects", "openReviews")
      VALUES (?, ?, 0, '', '', '', '', 0, 0, 0, 0, 0, 0)`;
    for (const listed of [true, false]) await execute(db, insert, [String(listed), listed]);
    const rows = await query(db, `SELECT "id", "listed" FROM "Lineage" WHERE "listed" = ?`, [false]);
    expect(rows).toEqual([{ id: "false", listed: false }]);
  });

  test("orders text by its bytes", async () => {
    const db = await database();
    await db.branch.createMany({ data: ["é", "a", "_", "B", "a b", "ab"].map((key) => branch("order", key)) });
    const rows = await db.branch.findMany({ where: { lineageId: "order" }, orderBy: { key: "asc" } });
    expect(rows.map(({ key }) => key)).toEqual(["B", "_", "a", "a b", "ab", "é"]);
  });
});

describe("the log's table", () => {
  async function withEvent(lineageId) {
    const db = await database();
    const text = { type: "t", at: "now", occurredAt: "now", actorKind: "k", actorId: "i", dataDigest: "d", hash: "h" };
    await db.event.create({ data: { lineageId, seq: 1, v: 1, ...text, salt: "s", data: "{}" } });
    return (sql) => execute(db, sql, [lineageId]);
  }

  const ERASE = `"salt" = NULL, "data" = NULL`;
  const TEXT_COLUMNS = ["lineageId", "type", "at", "occurredAt", "actorKind", "actorId", "dataDigest", "prev", "hash"];
  const changes = [
    `"data" = '[]'`,
    `"data" = NULL`,
    `"salt" = NULL`,
    ...["seq", "v"].map((column) => `${ERASE}, "${column}" = 2`),
    ...TEXT_COLUMNS.map((column) => `${ERASE}, "${column}" = 'other'`),
  ];

  test.each(changes)("refuses to set %s", async (change) => {
    const run = await withEvent(change);
    await expect(run(`UPDATE "Event" SET ${change} WHERE "lineageId" = ?`)).rejects.toThrow("append-only");
  });

  test("refuses to delete", async () => {
    const run = await withEvent("delete");
    await expect(run(`DELETE FROM "Event" WHERE "lineageId" = ?`)).rejects.toThrow("append-only");
    const empty = dialect() === "sqlite" ? `DELETE FROM "Event"` : `TRUNCATE "Event"`;
    await expect(execute(await database(), empty)).rejects.toThrow("append-only");
  });

  test("lets salt and data be erased together, and never restored", async () => {
    const run = await withEvent("erase");
    expect(await run(`UPDATE "Event" SET ${ERASE} WHERE "lineageId" = ?`)).toBe(1);
    const restore = run(`UPDATE "Event" SET "salt" = 's', "data" = '{}' WHERE "lineageId" = ?`);
    await expect(restore).rejects.toThrow("append-only");
  });
});
