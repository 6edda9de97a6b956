import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { transaction } from "../database";
import { useScratchDatabase } from "../testing/scratch-database";
import { readHead } from "./head";

useScratchDatabase();

test("two writers take turns on a lineage that has not started", async () => {
  const turns = [];
  let second;
  await transaction(async (tx) => {
    await readHead(tx, "new", { lock: true });
    second = transaction(async (other) => {
      await readHead(other, "new", { lock: true });
      turns.push("second");
    });
    // Time for the second to get ahead, if nothing held it back.
    await sleep(200);
    turns.push("first");
  });
  await second;
  expect(turns).toEqual(["first", "second"]);
});
