import sharp from "sharp";
import { expect, test } from "vitest";
import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { ensureAdminToken } from "@/lib/auth/admin-token";
import { MERMAID_LIMITS } from "@/lib/exporters/lineage-mermaid";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { generateLineage } from "@/scripts/bench/generate-lineage";
import { desk, pay, promise } from "./testing/desk";

useScratchDatabase();
const api = apiClient();

const AWKWARD = `"a" <b>&[c]\u0007`;

async function small() {
  const lineage = await desk(api);
  await lineage.command("root", { type: "rename", name: AWKWARD });
  await lineage.fork("root", ["a", "b."]);
  await lineage.command("a", promise("c1"));
  await lineage.merge(["a", "b."], "m");
  await lineage.command("m", pay("k 1/(x)"));
  return lineage;
}

test("the log is exported whole, one event a line, under a name that is safe in a header", async () => {
  const lineage = await small();
  const { text, headers } = await api.send("GET", `${lineage.path}/export?format=ndjson`);
  expect(
    text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual((await api.get(`${lineage.path}/events`)).items);
  expect(headers.get("content-disposition")).toBe('attachment; filename="a-b-c.ndjson"');
});

test("PROV-JSON has each thing once, and relates only what it declares", async () => {
  const lineage = await small();
  const { text, body } = await api.send("GET", `${lineage.path}/export?format=prov-json`);
  const { prefix, entity, activity, agent, ...relations } = body;
  const ids = [...text.matchAll(/^ {2}"([^"]+)":/gm)].map(([, id]) => id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^lineage:[\w/%.-]*[\w-]$/);

  expect([entity, activity, agent, relations.wasDerivedFrom].map((all) => Object.keys(all).length)).toEqual([
    5, 4, 4, 4,
  ]);
  expect(entity[`lineage:incarnation/${lineage.id("root")}`]["prov:label"]).toBe(AWKWARD);
  const mentioned = Object.values(relations).flatMap(Object.values).flatMap(Object.values);
  for (const id of mentioned.filter((value) => /^lineage:/.test(value)))
    expect({ ...entity, ...activity, ...agent }).toHaveProperty([id]);
});

test("an SVG keeps names as text, and the PNG is that drawing at twice the size", async () => {
  const lineage = await small();
  const svg = await api.get(`${lineage.path}/export?format=svg`);
  expect(svg).toContain(">&#34;a&#34; &#60;b&#62;&#38;[c] </text>");

  const headers = { authorization: `Bearer ${ensureAdminToken()}`, host: "stemma.test" };
  const response = await api.fetch(`${TEST_ORIGIN}/api/v1${lineage.path}/export?format=png`, { headers });
  const png = await sharp(await response.arrayBuffer()).metadata();
  expect([png.format, png.width]).toEqual(["png", 2 * Number(/width="(\d+)"/.exec(svg)[1])]);
});

test("a small Mermaid diagram has every incarnation and edge, and no note", async () => {
  const text = await api.get(`${(await small()).path}/export?format=mermaid`);
  expect([text.match(/^ {2}n\d+\(/gm).length, text.match(/==>/g).length]).toEqual([4, 4]);
  expect(text).not.toMatch(/folded/i);
});

test.each([
  ["chain", /Folded: 4 of 600 incarnations are drawn, 596 are in folds\./],
  ["fan", /Folded: 6 of 600 incarnations are drawn, 594 are in folds\./],
  ["ladder", /Folded: 200 of 600 incarnations are drawn, 400 lie outside this part\./],
])("a %s that is too large for Mermaid is folded, and says so", async (shape, note) => {
  await generateLineage(shape, shape, 600);
  const text = await api.get(`/lineages/${shape}/export?format=mermaid`);
  expect(text).toMatch(note);
  expect(text.length).toBeLessThan(MERMAID_LIMITS.characters);
});

test("an unknown format is refused with the known ones", async () => {
  const { status, body } = await api.send("GET", `${(await desk(api)).path}/export?format=pdf`);
  expect([status, body.detail]).toEqual([400, expect.stringMatching(/format.*svg.*prov-json/)]);
});
