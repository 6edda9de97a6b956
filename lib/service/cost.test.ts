import { expect, test, vi } from "vitest";
import { judge } from "@/lib/contract/compile/compile";
import { child } from "@/lib/contract/testing/given";
import { ADMIN } from "@/lib/contract/testing/world";
import { MutableFacts } from "@/lib/contract/state/facts";
import { takeRecent } from "@/lib/store/ledger/recent";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { sendCommand } from "./commands";
import { getManifest } from "./manifests";
import { performOperation } from "./operations";
import { newContext, write } from "./write";

useScratchDatabase();

/** A ladder of forks and merges that carries one duty and one preference. Its top is `<id>-<rungs>`. */
async function ladder(id: string, rungs: number) {
  await performOperation(ADMIN, { type: "activate", child: child(`${id}-0`), sponsor: "desk", scopes: ["*"] });
  await sendCommand(ADMIN, `${id}-0`, {
    type: "commitment.create",
    id: "duty",
    creditor: "c",
    terms: "t",
    onFork: "shared",
  });
  await sendCommand(ADMIN, `${id}-0`, {
    type: "preference.assert",
    proposition: "tone",
    value: "formal",
    reason: "guide",
  });
  await write(ADMIN, `${id}-0`, {}, async (ledger) => {
    for (let n = 0; n < rungs; n++) {
      const sides = [`${id}-${n}a`, `${id}-${n}b`];
      const fork = { type: "fork", parent: `${id}-${n}`, children: sides.map((side) => child(side)) };
      for (const request of [
        fork,
        { type: "merge", parents: sides, child: child(`${id}-${n + 1}`), authority: { mint: ["*"] } },
      ]) {
        const context = newContext(ADMIN);
        await ledger.append((await ledger.ask((facts) => judge(request, facts, context))).events, context.now);
      }
    }
  });
}

async function rowsReadIn(lineageId: string, work: () => Promise<unknown>) {
  // A server that remembers the lineage would read fewer.
  takeRecent(lineageId);
  const loaded = vi.spyOn(MutableFacts.prototype, "supplyRow");
  await work();
  const rows = new Set(loaded.mock.calls.map(([kind, key]) => `${kind} ${key}`)).size;
  loaded.mockRestore();
  return rows;
}

async function costsAtTheTop(id: string, rungs: number) {
  await ladder(id, rungs);
  const rowsRead = (work) => rowsReadIn(`${id}-0`, work);
  const operate = (request) => rowsRead(() => performOperation(ADMIN, request));
  return {
    fork: await operate({ type: "fork", parent: `${id}-${rungs}`, children: [child(`${id}-x`), child(`${id}-y`)] }),
    merge: await operate({
      type: "merge",
      parents: [`${id}-x`, `${id}-y`],
      child: child(`${id}-m`),
      authority: { mint: ["*"] },
    }),
    gate: await rowsRead(() =>
      sendCommand(ADMIN, `${id}-m`, { type: "effect.begin", key: "1", action: "pay.refund", target: "order/1" }),
    ),
    endedManifest: await rowsRead(() => getManifest(ADMIN, `${id}-${rungs / 2}a`)),
    resetToTheStart: await operate({
      type: "reset",
      parent: `${id}-m`,
      checkpoint: `${id}-1b`,
      child: child(`${id}-r`),
    }),
  };
}

test("a request reads as many rows in a long lineage as in a short one, but for the logarithm of a far checkpoint", async () => {
  const [short, long] = [await costsAtTheTop("short", 6), await costsAtTheTop("long", 254)];
  expect(Math.min(...Object.values(short))).toBeGreaterThan(0);
  expect(long).toEqual({ ...short, resetToTheStart: long.resetToTheStart });
  // A climb takes up to three steps for each doubling, and a step reads two rows.
  expect(long.resetToTheStart - short.resetToTheStart).toBeLessThanOrEqual(6 * Math.log2(256 / 8));
});
