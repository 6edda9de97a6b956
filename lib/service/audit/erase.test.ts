import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { dataDir } from "@/lib/environment";
import { dialect, sqliteFile } from "@/lib/store/database";
import { readTables } from "@/lib/store/testing/read-tables";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { DEMO_LINEAGE, seedDemoIfNew } from "@/prisma/demo/seed";
import { rebuildStore } from "./maintenance";

useScratchDatabase({ perTest: true });
const api = apiClient();

const erase = (lineage: string, events: unknown) =>
  api.post(`/lineages/${lineage}/erasures`, { events, reason: "The customer asked." });
const send = (type: string, fields = {}, headers = {}) =>
  api.send("POST", "/incarnations/root/commands", { type, ...fields }, headers);
const filesOfTheStore = () =>
  readdirSync(dataDir())
    .map((name) => readFileSync(join(dataDir(), name), "latin1"))
    .join();

test("erased text is nowhere, while the duty stays owed and the act stays done", async () => {
  await api.post("/operations", {
    type: "activate",
    child: { id: "root", name: "desk" },
    sponsor: "support",
    scopes: ["*"],
  });
  const promise = { id: "refund", creditor: "hunter2@example.test", terms: "Refund to card hunter2" };
  const retried = { "idempotency-key": "first" };
  const { commitment } = (await send("commitment.create", promise, retried)).body;
  const payment = { action: "pay.refund", target: "hunter2@example.test" };
  const { effect } = (await send("effect.record", { key: "1", ...payment, receipt: { card: "hunter2" } })).body;
  await send("commitment.assign", { id: "refund", reason: "so that it has a past state" });

  expect(await erase("root", [commitment.cause.seq])).toEqual({ erased: 1, refusals: 0, alsoIn: [effect.cause.seq] });
  expect(await erase("root", [effect.cause.seq])).toEqual({ erased: 1, refusals: 0, alsoIn: [] });

  const kept = [JSON.stringify(await readTables()), (await api.send("GET", "/log")).text, filesOfTheStore()];
  expect(kept.map((text) => text.includes("hunter2"))).toEqual([false, false, false]);
  expect((await send("commitment.create", promise, retried)).body).toMatchObject({
    code: "idempotency-key-reused",
    detail: expect.stringContaining("has since been erased"),
  });
  expect(await api.get("/lineages/root/verification")).toMatchObject({ ok: true, erased: 2 });
  expect((await api.get("/incarnations/root")).commitments).toMatchObject([
    { id: "refund", terms: `[erased #${commitment.cause.seq}]` },
  ]);
  expect((await send("effect.begin", { key: "2", ...payment })).body.code).toBe("possible-repeat");
});

test("erased text is not left in the slack of a page that SQLite had split", async () => {
  await api.post("/operations", { type: "activate", child: { id: "root", name: "desk" }, sponsor: "s", scopes: [] });
  for (let n = 0; n < 40; n++) {
    const promise = { id: `${n}`, creditor: "customer", terms: `Refund to card hunter2, order ${n}` };
    await send("commitment.create", promise, { "idempotency-key": `${n}` });
  }
  // A backup is built the same way.
  if (dialect() === "sqlite") new Database(sqliteFile()).exec("VACUUM").close();

  await erase("root", "all");
  expect(filesOfTheStore().includes("hunter2")).toBe(false);
});

test("an erasure changes no judgement that compared the erased text, and names short repeats", async () => {
  const identity = { text: "Be careful.", author: "lead", constraints: [{ id: "cap", text: "At most 500" }] };
  const operate = (type: string, fields: object) => api.post("/operations", { type, ...fields });
  const named = (id: string) => ({ id, name: id });
  await operate("activate", { child: named("root"), sponsor: "support", scopes: ["*"], identity });
  const document = { scope_state: "", constraint_compliance_log: [{ constraint: "cap", result: "upheld" }] };
  await operate("handoff", { parent: "root", child: named("next"), document });
  await api.post("/lineages/root/identity", { ...identity, text: "Be very careful." });
  await operate("fork", { parent: "next", children: [named("a"), named("b")] });
  const assertions = [];
  for (const id of ["a", "b"]) {
    const stance = { type: "preference.assert", proposition: `pin`, value: 4711, reason: `told to ${id}` };
    assertions.push((await api.post(`/incarnations/${id}/commands`, stance)).preference.cause.seq);
  }
  await operate("merge", { parents: ["a", "b"], child: named("m"), authority: { mint: [] } });
  const [firstIdentity] = (await api.get("/lineages/root/events?type=identity.revised&order=asc")).items;

  expect(await erase("root", [assertions[0]])).toEqual({ erased: 1, refusals: 0, alsoIn: [assertions[1]] });
  await erase("root", [firstIdentity.seq]);
  expect(await api.get("/incarnations/m")).toMatchObject({
    preferences: [{ state: "single", value: 4711 }],
    handoff: { constraint_compliance_log: [{ constraint: "cap", result: "upheld" }] },
  });
});

test("reads and writes that meet an erasure all succeed", async () => {
  await seedDemoIfNew();
  let erased = false;
  const erasing = erase(DEMO_LINEAGE, "all").finally(() => (erased = true));
  let activated = 0;
  for (; !erased; activated++) {
    await api.post("/operations", { type: "activate", child: { name: "meanwhile" }, sponsor: "desk", scopes: [] });
    await api.get(`/lineages/${DEMO_LINEAGE}`);
    await sleep(5);
  }
  await erasing;
  expect((await api.get("/lineages?source=api&limit=1000")).items).toHaveLength(activated);
});

test("erasing a whole lineage leaves no words, and everything still opens and rebuilds", async () => {
  await seedDemoIfNew();
  const { counts, seq } = await api.get(`/lineages/${DEMO_LINEAGE}`);
  expect(await erase(DEMO_LINEAGE, "all")).toEqual({ erased: seq, refusals: 0, alsoIn: [] });

  const { items: erasures } = await api.get(`/lineages/${DEMO_LINEAGE}/events?type=data.erased`);
  const remains = JSON.stringify(erasures.flatMap(({ data }) => data.events));
  const phrases = new Set(remains.match(/"[^"]* [^"]*"/g)?.filter((text) => !text.startsWith('"[erased')));
  // An actor's id and a fixed word of the contract.
  expect(phrases).toEqual(new Set(['"not assessed"', '"demo risk desk"']));

  expect((await api.get(`/lineages/${DEMO_LINEAGE}`)).counts).toEqual(counts);
  for (const { id } of (await api.get("/reviews")).items) await api.get(`/reviews/${id}`);
  for (const { id } of (await api.get(`/lineages/${DEMO_LINEAGE}/incarnations`)).items)
    await api.get(`/incarnations/${id}/origin`);
  const live = await readTables();
  expect(await rebuildStore(DEMO_LINEAGE)).toEqual({ rebuilt: 1, refused: [] });
  expect(await readTables()).toEqual(live);
  expect(
    (await api.send("POST", `/lineages/${DEMO_LINEAGE}/erasures`, { events: [seq + 1], reason: "hide it" })).status,
  ).toBe(400);
});
