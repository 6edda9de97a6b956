import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { newUuid } from "@/lib/importers/claude-code/testing/script";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { getLineage, listLineages } from "../lineages";

useScratchDatabase();
const api = apiClient();

const at = (minute) => new Date(Date.UTC(2026, 2, 2, 9, minute)).toISOString();
const session = (id, more) => ({ type: "session", session: id, transcriptId: id, source: "test", at: at(0), ...more });
const from = (id, parent, type = "fork") => session(id, { origin: { type, session: parent } });
const send = (...observations) => api.post("/imports/observations", { observations });
const lineage = (id) => api.get(`/lineages/${id}`);

test("a link is in both logs once, from the incarnation that was at work then", async () => {
  const [parent, child] = [newUuid(), newUuid()];
  const compaction = (ordinal, minute) => ({ type: "compaction", session: parent, ordinal, at: at(minute) });
  await send(
    session(parent, { name: "Original" }),
    compaction(1, 5),
    compaction(2, 20),
    session(child, { at: at(10) }),
  );
  await send(from(child, parent));
  const [ofParent, ofChild] = [await lineage(parent), await lineage(child)];
  const then = (await api.get(`/lineages/${parent}/incarnations`)).items[1].id;
  expect(ofChild.links).toMatchObject([
    {
      type: "fork",
      side: "child",
      incarnationId: child,
      otherIncarnationId: then,
      otherLineageName: "Original",
      inferred: false,
    },
  ]);
  expect(ofParent.links).toMatchObject([{ side: "parent", incarnationId: then, otherLineageId: child }]);
  expect(ofParent.lastActivityAt).toBe(at(20));

  await send(session(parent, { name: "Original" }), from(child, parent));
  expect([await lineage(parent), await lineage(child)]).toEqual([ofParent, ofChild]);
});

test("a parent that arrives in a later import is linked to each child that named it", async () => {
  const [parent, copy, helper] = [newUuid(), newUuid(), newUuid()];
  await send(session(copy), session(helper));
  await send(from(copy, parent), from(helper, parent, "delegate"));
  expect(await lineage(copy)).toMatchObject({ links: [], labels: { "parent-session": parent } });
  await send(session(parent));
  expect((await lineage(parent)).links).toMatchObject([
    { type: "fork", otherLineageId: copy },
    { type: "delegate", otherLineageId: helper },
  ]);
  expect((await lineage(helper)).links).toMatchObject([{ side: "child", otherLineageId: parent }]);
});

test("a family in one lineage has no links", async () => {
  const [parent, child] = [newUuid(), newUuid()];
  await send(from(child, parent), session(parent), from(child, parent));
  expect((await lineage(parent)).links).toEqual([]);
});

test("a caller sees only the links to lineages that it may reach", async () => {
  const [parent, near, far] = [newUuid(), newUuid(), newUuid()];
  const labels = { team: "till" };
  await send(
    session(parent, { labels }),
    session(near, { labels }),
    session(far),
    from(near, parent),
    from(far, parent),
  );
  const caller = { role: "viewer", label: "team:till", actor: { kind: "token", id: "t", name: "Till" } };
  const { items } = await listLineages(caller, { limit: 10, order: "asc" });
  for (const { links } of [await getLineage(caller, parent), items.find(({ id }) => id === parent)])
    expect(links).toMatchObject([{ otherLineageId: near }]);
  expect((await lineage(parent)).links).toHaveLength(2);
});
