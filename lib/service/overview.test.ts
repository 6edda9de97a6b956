import { describe, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { ATTENTION_LIMIT } from "@/lib/api/schemas/overview";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase({ perTest: true });
const api = apiClient();

const PAST = "2020-01-01T00:00:00.000Z";
const send = (id, command) => api.post(`/incarnations/${id}/commands`, command);
const promise = (id, fields) => send(id, { type: "commitment.create", terms: "Refund", ...fields });
const activate = (id, labels = {}) =>
  api.post("/operations", {
    type: "activate",
    child: { id, name: `Desk ${id}`, labels },
    sponsor: "ops",
    scopes: ["*"],
  });

/** A lineage with one of everything that needs a person. */
async function troubled(id, labels) {
  await activate(id, labels);
  await promise(id, { id: "late", creditor: "customer:1", dueAt: PAST });
  await promise(id, { id: "soon", creditor: "customer:2", dueAt: "2999-01-01T00:00:00Z" });
  await send(id, { type: "effect.begin", key: "k", action: "pay", target: "order/1" });
  await api.post("/operations", { type: "reset", parent: id, child: { id: `${id}2`, name: "Restored" } });
  await api.post("/operations", { type: "fork", parent: `${id}2`, children: [{ name: "x" }, { name: "y" }] });
}

const lineagesIn = (overview) =>
  Object.values(overview).map(({ items, count }) => [count, ...items.map((item) => item.lineageId)]);

describe("the overview", () => {
  test("lists what needs a person, longest wait first, and drops it once it is dealt with", async () => {
    await troubled("b");
    await troubled("a");
    expect(await api.get("/overview?limit=1")).toMatchObject({
      reviews: { count: 2, more: false, items: [{ lineageId: "b", kind: "fork" }] },
      overdue: { count: 2, items: [{ id: "late", overdue: true, owedBy: [{ name: "Restored" }] }] },
      unconfirmed: { count: 2, items: [{ lineageName: "Desk b", key: "k", inFlight: true }] },
      quarantined: { count: 2, items: [{ id: "b2", awaiting: ["k"], reviewId: null }] },
    });

    await send("b2", { type: "effect.confirm", key: "k", receipt: 1 });
    await send("b2", { type: "commitment.discharge", id: "late", evidence: "Paid." });
    expect(lineagesIn(await api.get("/overview"))).toEqual([
      [2, "b", "a"],
      [1, "a"],
      [1, "a"],
      [1, "a"],
    ]);
  });

  test("leaves out archived lineages, and those beyond a limited token", async () => {
    await troubled("ours", { team: "refunds", region: "eu" });
    await troubled("theirs", { team: "legal" });
    await troubled("old", { team: "refunds", era: "past" });
    await api.post("/lineages/old/archive", { archived: true });
    const limited = await api.asRole("viewer", { label: "team:refunds" });

    expect(lineagesIn(await limited.get("/overview"))).toEqual(Array(4).fill([1, "ours"]));
    expect((await limited.get("/commitments")).items.map(({ lineageId }) => lineageId)).toEqual(["ours", "ours"]);
    expect((await limited.get("/commitments?lineage=theirs")).items).toEqual([]);
    expect(await limited.get("/overview/filters")).toEqual({ labels: ["region:eu", "team:refunds"], sources: ["api"] });
    expect((await api.get("/overview/filters")).labels).toEqual(["region:eu", "team:legal", "team:refunds"]);
  });

  test("stops counting, and says so", async () => {
    await activate("a");
    for (let n = 0; n <= ATTENTION_LIMIT; n++) await promise("a", { id: `c${n}`, creditor: "c", dueAt: PAST });
    expect((await api.get("/overview")).overdue).toMatchObject({ count: ATTENTION_LIMIT, more: true });
  });
});

describe("the commitments of all lineages", () => {
  const found = async (query) =>
    (await api.get(`/commitments?${query}`)).items.map(({ lineageId, id }) => `${lineageId}/${id}`);

  test("come by creditor, a page at a time, in either order", async () => {
    for (const id of ["b", "a"]) await troubled(id);
    const expected = ["a/late", "b/late", "a/soon", "b/soon"];
    for (const order of ["asc", "desc"]) {
      const { next } = await api.get(`/commitments?limit=3&order=${order}`);
      const pages = [...(await found(`limit=3&order=${order}`)), ...(await found(`order=${order}&cursor=${next}`))];
      expect(pages).toEqual(order === "asc" ? expected : expected.toReversed());
    }
  });

  test("can be narrowed, and say how each ended", async () => {
    await troubled("a");
    await promise("a2", { id: "odd", creditor: "100%_Club", dueAt: PAST });
    await send("a2", { type: "commitment.violate", id: "odd", reason: "Out of stock." });

    expect(await found("overdue=true")).toEqual(["a/late"]);
    expect(await found("creditor=customer:2")).toEqual(["a/soon"]);
    for (const q of ["club", "%25", "_"]) expect(await found(`q=${q}`)).toEqual(["a/odd"]);
    expect((await api.get("/commitments?status=violated")).items).toMatchObject([
      { overdue: false, cause: { because: "Out of stock." } },
    ]);
  });

  test("show an agent its own lineage only", async () => {
    for (const id of ["a", "b"]) await troubled(id);
    const agent = api.as((await send("a2", { type: "credential.issue" })).token);
    expect((await agent.get("/commitments")).items.map(({ lineageId }) => lineageId)).toEqual(["a", "a"]);
    expect((await agent.send("GET", "/commitments?lineage=b")).status).toBe(403);
  });
});
