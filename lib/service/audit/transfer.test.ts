import { expect, test } from "vitest";
import { NDJSON } from "@/lib/api/frame/ndjson";
import { apiClient } from "@/lib/api/testing/api-client";
import { readTables } from "@/lib/store/testing/read-tables";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { DEMO_LINEAGE, seedDemoIfNew } from "@/prisma/demo/seed";

// Each test has an empty store of its own. The first fills one, and the others import what it exported.
useScratchDatabase({ perTest: true });
const api = apiClient();
const source = { before: "", log: "", tables: {}, lineages: [] as string[] };
const FLEET_LOG = "fleet/demo-shop";

const exportLog = async () => (await api.send("GET", "/log")).text;
const importLog = (text: string) => api.send("POST", "/log", text, { "content-type": NDJSON });

test("a store exports every event", async () => {
  await seedDemoIfNew();
  source.before = await exportLog();
  await api.post(`/lineages/${DEMO_LINEAGE}/erasures`, { events: [6], reason: "A customer asked." });
  Object.assign(source, { log: await exportLog(), tables: await readTables() });
  const logs = [...(await api.get("/lineages")).items, await api.get("/fleets/demo-shop")];
  source.lineages = logs
    .slice(0, -1)
    .map(({ id }) => id)
    .sort();
  expect(source.log.trimEnd().split("\n")).toHaveLength(logs.reduce((events, { seq }) => events + seq, 0));
});

test("an export arrives whole, with the same hashes, and a second import adds nothing", async () => {
  const { body } = await importLog(`\ufeff${source.log.replaceAll("\n", "\r\n\r\n")}`);
  expect(body).toMatchObject({
    lineages: source.lineages,
    fleets: ["demo-shop"],
    added: { incarnations: source.tables.Incarnation.length },
  });
  expect(await exportLog()).toBe(source.log);
  expect(await readTables()).toEqual(source.tables);
  expect((await importLog(source.log)).body.added.events).toBe(0);
});

test.each([
  ["glued to the next", (log: string) => log.replace("\n", "")],
  ["padded with NULs", (log: string) => log.replace("\n", "\0\n")],
  ["in an array", (log: string) => `[${log.trim().replaceAll("\n", ",\n")}]`],
])("an event that is %s is not salvaged", async (_, damage) => {
  const { body } = await importLog(damage(source.log));
  expect(body.detail).toMatch(/line 1: The line is not valid JSON/i);
  expect(await exportLog()).toBe("");
});

test("a later export extends an earlier one and carries its erasures, which an older one does not undo", async () => {
  await importLog(source.before);
  expect((await importLog(source.log)).body.added).toEqual({ events: 1, incarnations: 0, commitments: 0, effects: 0 });
  await importLog(source.before);
  expect(await exportLog()).toBe(source.log);
});

test("a store with its own demo leaves out the export's", async () => {
  await seedDemoIfNew();
  const own = await exportLog();
  expect((await importLog(source.log)).body).toMatchObject({
    lineages: [],
    skipped: [...source.lineages, FLEET_LOG].sort(),
  });
  expect(await exportLog()).toBe(own);
});

test("a log that was tampered with, or that has another history, is refused whole", async () => {
  const { body } = await importLog(source.log.replace("Refund 60 EUR", "Refund 600 EUR"));
  expect(body.detail).toMatch(/^Event \d+ of lineage 'demo-refunds-desk', line \d+: Its data was altered/);
  expect(await exportLog()).toBe("");

  await api.post("/operations", {
    type: "activate",
    child: { id: "demo-speed", name: "mine" },
    sponsor: "desk",
    scopes: [],
  });
  expect((await importLog(source.log)).body.code).toBe("duplicate-id");
  await api.post("/operations", {
    type: "activate",
    child: { id: DEMO_LINEAGE, name: "mine" },
    sponsor: "desk",
    scopes: [],
  });
  expect((await importLog(source.log)).body.detail).toMatch(/another history/);
});
