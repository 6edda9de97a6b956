import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { importPaths } from "../node/import-paths";
import { importFiles, lineageIn, NOTHING } from "../testing/import";
import { openCode } from "./format";
import { exportsOf, openDatabase, save, shippingStory } from "./testing/script";

useScratchDatabase({ perTest: true });
const api = apiClient();

let folder, path, database;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "stemma-opencode-"));
  path = join(folder, "opencode.db");
  database = openDatabase(path);
});
afterEach(() => {
  database.close();
  rmSync(folder, { recursive: true });
});

const importFolder = () => importPaths([folder], api.transport);
/** Every reader of a live database marks its place in the -shm file. */
const contents = () =>
  readdirSync(folder).map((name) => [name, name.endsWith("-shm") || readFileSync(join(folder, name), "latin1")]);

async function expectWholeStory({ lineages }) {
  expect(lineages).toHaveLength(1);
  const { operations, effects, commitments } = await lineageIn(api, lineages[0]);
  expect(operations).toMatchObject({ activate: 1, delegate: 1, handoff: 1, reset: 1 });
  expect([operations.fork > 0, effects.length, commitments.length]).toEqual([true, 5, 2]);
}

test.each(["live", "closed"])(
  "a %s database is read and left as it was, and its exports add nothing",
  async (state) => {
    const { all } = shippingStory();
    save(database, ...all);
    if (state === "closed") database.close();
    const before = contents();
    const report = await importFolder();
    expect(report.warnings).toEqual([]);
    await expectWholeStory(report);
    expect(contents()).toEqual(before);
    expect((await importFolder()).files).toMatchObject({ read: 0, unchanged: 1 });
    expect((await importFiles(api, exportsOf(...all))).added).toEqual(NOTHING);
  },
);

test("exports that come one by one, the fork first, add up to the database", async () => {
  const { main, helper, fork, all } = shippingStory();
  for (const script of [fork, main, helper]) await importFiles(api, exportsOf(script));
  save(database, ...all);
  const report = await importFolder();
  expect(report.added).toEqual(NOTHING);
  await expectWholeStory(report);
});

test("what has only reached the write-ahead log is a change, and an undo counts once", async () => {
  const { main, all } = shippingStory();
  save(database, ...all);
  await importFolder();
  main.prompt("Pack instead").run("npm pack");
  save(database, ...all);
  expect((await importFolder()).added).toEqual({ ...NOTHING, effects: 1 });
});

test("messages that an undo deleted are found among the events", async () => {
  const { main, all } = shippingStory();
  main.prompt("Never mind").reply();
  save(database, ...all);
  const report = await importFolder();
  expect(report.alerts).toBe(1);
  await expectWholeStory(report);
});

test("a bad row costs only itself", async () => {
  save(database, ...shippingStory().all).exec("UPDATE part SET data = '{' WHERE data LIKE '%git tag%'");
  const { added, warnings } = await importFolder();
  expect(added.effects).toBe(4);
  expect(warnings).toMatchObject([{ file: path, message: expect.stringMatching(/row prt_\d+ is not valid JSON/) }]);
});

test.each([
  ["CREATE TABLE session (id, cookie)", /another program's SQLite database/],
  ["CREATE TABLE session_v2 (id)", /OpenCode 2, which Stemma does not read/],
])("%s is refused by name", async (table, message) => {
  database.exec(table);
  expect(await importFolder()).toMatchObject({ lineages: [], warnings: [{ message: expect.stringMatching(message) }] });
});

test("a database that is cut off is refused", async () => {
  save(database, ...shippingStory().all).close();
  truncateSync(path, 5000);
  const { files, warnings } = await importFolder();
  expect([files.refused, warnings]).toMatchObject([1, [{ message: expect.stringMatching(/damaged or cut off/) }]]);
});

test.each([
  [{}, "/home/a/.local/share/opencode/opencode.db"],
  [{ XDG_DATA_HOME: "/data", OPENCODE_DB: "work.db" }, "/data/opencode/work.db"],
  [{ OPENCODE_DB: "/srv/a.db" }, "/srv/a.db"],
])("with %o, only %s is offered", (env, expected) => {
  expect(openCode.usualFolders(env, "/home/a")).toEqual([expected]);
});
