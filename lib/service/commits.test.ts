import { beforeAll, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();
const api = apiClient();
const SHA = "4be91c07d2a85f36e0b1c9d47a2f58e3b6c0d915";
const command = (id, body) => api.post(`/incarnations/${id}/commands`, body);
const authors = async (path, client = api) => (await client.get(`/commits/${path}`)).authors;

beforeAll(async () => {
  const child = { id: "till", name: "Till", transcriptId: "t-till" };
  await api.post("/operations", { type: "activate", child, sponsor: "shop", scopes: [] });
  await command("till", { type: "commitment.create", id: "round", creditor: "shop", terms: "Round totals" });
  await command("till", { type: "preference.assert", proposition: "rounding", value: "half even", reason: "Tax" });
  await command("till", { type: "effect.record", key: "c1", action: "git.commit", target: "Round", refs: [SHA] });
  await command("till", { type: "effect.record", key: "c2", action: "shell.run", target: "commit", refs: ["77AA001"] });
  await command("till", { type: "effect.record", key: "deadbeef", action: "mail.send", target: "Not a commit" });
  await command("till", { type: "commitment.discharge", id: "round", evidence: "Committed" });
  await command("till", { type: "rename", name: "Checkout" });
});

test("a commit leads to its incarnation, with the name and duties that it had then", async () => {
  expect(await authors(SHA)).toMatchObject([
    {
      incarnation: { id: "till", name: "Checkout" },
      nameThen: "Till",
      duties: [{ id: "round", status: "discharged" }],
      preferences: [{ proposition: "rounding", value: "half even" }],
    },
  ]);
});

test("either side may have only the first digits, and only refs count", async () => {
  expect(await authors("4BE91C0")).toMatchObject([{ effect: { key: "c1" } }]);
  expect(await authors("77aa001".padEnd(40, "3"))).toMatchObject([{ effect: { key: "c2" } }]);
  expect(await authors("4be91c0f")).toEqual([]);
  expect(await authors("deadbeef")).toEqual([]);
  expect((await api.send("GET", "/commits/4be91c")).body.errors).toMatchObject([{ field: "sha" }]);
});

test("a trailer finds the author of a commit that is not on record", async () => {
  const found = await authors("abcdef0?transcript=t-till&transcript=nobody");
  expect(found).toMatchObject([{ incarnation: { id: "till" }, effect: null }]);
});

test("a limited token learns nothing of other lineages", async () => {
  const limited = await api.asRole("viewer", { label: "team:returns" });
  expect(await authors(`${SHA}?transcript=t-till`, limited)).toEqual([]);
});
