import { chmodSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readLogFile } from "../log/whole-log";
import { openSqlite } from "./sqlite";

const open = async (file: string) => (await openSqlite(file)).client.$disconnect();

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), "stemma-file-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o755);
  return join(folder, "stemma.db");
}

async function usedStore() {
  const file = newFile();
  await open(file);
  return file;
}

const DAMAGE: Record<string, (whole: Buffer) => Buffer> = {
  "cut by 1,000 bytes": (whole) => whole.subarray(0, -1000),
  "cut by a page": (whole) => whole.subarray(0, -4096),
  "overwritten in the middle": (whole) => whole.fill(7, 40_960, 49_152),
  "of something else": () => Buffer.from("not a database ".repeat(1000)),
};

test.each(Object.entries(DAMAGE))("a file %s neither opens nor verifies, and is left as it is", async (_, damage) => {
  const file = await usedStore();
  const damaged = damage(readFileSync(file));
  writeFileSync(file, damaged);
  await expect(open(file)).rejects.toThrow(/is damaged: .+ Put a backup in its place/);
  await expect(readLogFile(file)).rejects.toThrow("is damaged");
  expect(readFileSync(file).equals(damaged)).toBe(true);
});

test("an emptied store is refused until it is deleted, and an empty file in a new folder is a new store", async () => {
  const file = await usedStore();
  truncateSync(file);
  await expect(open(file)).rejects.toThrow("is empty, but has held a store");
  rmSync(file);
  await open(file);

  const mounted = newFile();
  writeFileSync(mounted, "");
  await open(mounted);
  expect(statSync(mounted).size).toBeGreaterThan(0);
});

test("a read-only store is refused, and opens once it is writable", async () => {
  const file = await usedStore();
  chmodSync(file, 0o400);
  await expect(open(file)).rejects.toThrow(`cannot write to ${file}.`);
  chmodSync(file, 0o600);
  await open(file);
});

test("the store is its owner's alone, in a folder that anyone can read", async () => {
  const file = await usedStore();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  chmodSync(file, 0o644);
  await open(file);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
