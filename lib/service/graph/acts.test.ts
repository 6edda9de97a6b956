import fc from "fast-check";
import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { admin, command, operate, promise, standalone } from "../fleets/testing/fleet";

useScratchDatabase();

const MOVES = ["act", "act", "act", "fork", "delegate", "handoff", "merge"];

async function keysOf(path: string) {
  const keys = [];
  for (let cursor = ""; ;) {
    const { items, next, total } = await admin.get(`${path}&limit=4${cursor}`);
    keys.push(...items.map(({ key }) => key));
    if (!next) return (expect(keys).toHaveLength(total), keys.sort());
    cursor = `&cursor=${next}`;
  }
}

test.each(
  fc
    .sample(fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat()), { minLength: 30, maxLength: 30 }), {
      seed: 3,
      numRuns: 3,
    })
    .map((moves) => ({ moves })),
)("the acts behind an incarnation are those that reached it, in generated lineage %#", async ({ moves }) => {
  const root = await standalone();
  const behind = new Map([[root, { own: [], inherited: [] }]]);
  let live = [root];
  const all = (id: string) => [...behind.get(id).own, ...behind.get(id).inherited];
  for (const [step, [move, pick]] of moves.entries()) {
    const id = live[pick % live.length];
    const parents = move === "merge" ? [id, live[(pick + 1) % live.length]] : [id];
    if (move === "act") {
      await command(id, { type: "effect.record", key: `k${step}`, action: "mail.send", target: `to ${step}` });
      behind.get(id).own.push(`k${step}`);
    } else if (parents[0] !== parents[1]) {
      const fields = {
        merge: { parent: undefined, parents, authority: { mint: [] } },
        handoff: { document: { scope_state: "" } },
      };
      const children = await operate(move, id, fields[move]);
      for (const child of children) behind.set(child, { own: [], inherited: [...new Set(parents.flatMap(all))] });
      live = [...live.filter((other) => move === "delegate" || !parents.includes(other)), ...children];
    }
  }

  for (const [id, { own, inherited }] of behind) {
    expect(await keysOf(`/incarnations/${id}/effects?whose=own`)).toEqual(own.toSorted());
    expect(await keysOf(`/incarnations/${id}/effects?whose=inherited`)).toEqual(inherited.toSorted());
    expect(await keysOf(`/incarnations/${id}/effects?without=${live[0]}`)).toEqual(
      all(id)
        .filter((key) => !all(live[0]).includes(key))
        .sort(),
    );
  }
});

test("a list as of an event has the rows, statuses and holders of that moment, page by page", async () => {
  const id = await standalone();
  for (const name of ["a", "b", "c"]) await promise(id, name);
  const [next] = await operate("handoff", id, { document: { scope_state: "" } });
  const { commitment } = await command(next, { type: "commitment.discharge", id: "a", evidence: "Paid." });
  await operate("handoff", next, { document: { scope_state: "" } });
  await promise((await admin.get(`/lineages/${id}/incarnations?status=active`)).items[0].id, "later");

  const then = `/lineages/${id}/commitments?status=active&limit=2&asOf=${commitment.cause.seq - 1}`;
  const first = await admin.get(then);
  expect(first.items).toMatchObject([{ id: "a", owedBy: [{ incarnationId: next }], settledBy: null }, { id: "b" }]);
  expect(await admin.get(`${then}&cursor=${first.next}`)).toMatchObject({ items: [{ id: "c" }], next: null });
  expect((await admin.get(`/lineages/${id}/commitments?status=discharged`)).items).toMatchObject([
    { settledBy: { incarnationId: next } },
  ]);
});
