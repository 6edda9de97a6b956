import fc from "fast-check";
import { expect, test } from "vitest";
import { admin, command, standalone } from "@/lib/service/fleets/testing/fleet";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { largeJsonResponse } from "../frame/large-json";

useScratchDatabase();

test("JSON that is written in pieces is the same text as JSON that is written whole", async () => {
  const sameText = fc.asyncProperty(fc.jsonValue(), fc.nat(4), async (value, depth) => {
    const body = { value, absent: undefined, long: ["é".repeat(300_000), undefined] };
    expect(await largeJsonResponse(200, body, depth).text()).toBe(JSON.stringify(body));
  });
  await fc.assert(sameText, { seed: 1, numRuns: 30 });
});

test("a wide fork's plan has the preferences that its children then hold, unless it is asked to be brief", async () => {
  const parent = await standalone();
  for (const proposition of ["tone", "language"])
    await command(parent, { type: "preference.assert", proposition, value: "plain", reason: "It was asked for." });
  const children = Array.from({ length: 12 }, (_, n) => ({ id: `child-${n}`, name: `child ${n}` }));
  const fork = async (query: string) =>
    (await admin.post(`/operations?${query}`, { type: "fork", parent, children })).plan;

  const brief = await fork("dryRun=true&brief=true");
  expect(brief.children.map(({ preferences }) => preferences)).toEqual(children.map(() => []));
  for (const child of (await fork("")).children) {
    expect(child.preferences).toHaveLength(2);
    expect(await admin.get(`/incarnations/${child.id}`)).toEqual(child);
  }
});
