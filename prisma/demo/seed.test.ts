import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { OPERATIONS } from "@/lib/contract/schema/operations";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { DEMO_LINEAGE, seedDemoIfNew } from "./seed";

useScratchDatabase();
const api = apiClient();

test("the demo shows every operation, and leaves a merge, a fork and a fleet's clash to review", async () => {
  expect(await seedDemoIfNew()).toBe(true);

  const { items: incarnations } = await api.get(`/lineages/${DEMO_LINEAGE}/incarnations`);
  expect(incarnations.length).toBeGreaterThanOrEqual(35);
  expect(new Set(incarnations.map(({ operation }) => operation))).toEqual(new Set(OPERATIONS));
  expect(incarnations.every(({ createdAt }) => Date.parse(createdAt) < Date.now())).toBe(true);

  const { items: open } = await api.get("/reviews?status=open");
  expect(open.map(({ kind, findings }) => [kind, findings.map(({ code, count }) => `${count} ${code}`)])).toEqual([
    ["merge", ["1 authority-undecided", "1 commitment-conflict", "1 preference-conflict"]],
    ["alert", ["1 drift-reported"]],
    ["fork", ["2 commitment-unassigned"]],
    ["clash", ["1 commitment-conflict"]],
  ]);
});

test("once removed, it is in no list and does not come back", async () => {
  await seedDemoIfNew();
  expect((await api.send("DELETE", "/demo")).status).toBe(204);

  expect(await seedDemoIfNew()).toBe(false);
  for (const path of ["/lineages", "/fleets", "/reviews", "/search?q=billing"])
    expect((await api.get(path)).items).toEqual([]);
});
