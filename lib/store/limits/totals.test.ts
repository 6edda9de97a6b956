import fc from "fast-check";
import { expect, test } from "vitest";
import type { CommandOf } from "@/lib/contract/schema/commands";
import { rebuildStore } from "@/lib/service/audit/maintenance";
import { verifyStore } from "@/lib/service/audit/verify";
import { admin, command, gate, newFleet, refund, standalone } from "@/lib/service/fleets/testing/fleet";
import { ADMIN } from "@/lib/auth/bearer";
import { sendCommand } from "@/lib/service/commands";
import { useScratchDatabase } from "../testing/scratch-database";

useScratchDatabase();

const limit = (total: object) => ({ acts: [{ action: "payments.*", unit: "EUR", total }] });
const part = (key: string, value: string, fields = {}) =>
  refund(key, { target: `order/${key}`, amount: { value, unit: "EUR" }, for: "customer:1", ...fields });

test("the running sum agrees with adding up, through a sliding window, skewed clocks, readbacks and new policies", async () => {
  const step = fc.record({
    who: fc.nat(1),
    cents: fc.integer({ min: 1, max: 60 }),
    minutes: fc.integer({ min: -5, max: 20 }),
    move: fc.nat(11),
    which: fc.nat(50),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 40 }), async (steps) => {
      const policy = limit({ max: "1.50", per: "creditor", hours: 1 });
      const fleet = await newFleet({ policy });
      const conversations = [await fleet.open(), await fleet.open()];
      const book: { on: string; key: string; cents: number; time: number; counts: boolean; confirmed?: true }[] = [];
      let [time, limited] = [Date.now(), true];

      for (const [n, { who, cents, minutes, move, which }] of steps.entries()) {
        time += minutes * 60_000;
        const earlier = book[which % book.length];
        const on = conversations[who];
        if (move === 0) await fleet.publish("policy", (limited = !limited) ? policy : {});
        else if (move === 1) await rebuildStore(on);
        else if (move <= 4 && earlier && !earlier.confirmed) {
          const outcome = earlier.counts ? "absent" : "happened";
          await command(earlier.on, {
            type: "effect.readback",
            key: earlier.key,
            attempt: 1,
            outcome,
            evidence: "the bank",
          });
          Object.assign(earlier, earlier.counts ? { counts: false } : { counts: true, confirmed: true });
        } else {
          const spent = book
            .filter((one) => one.counts && one.time > time - 3_600_000)
            .reduce((sum, one) => sum + one.cents, 0);
          const answer = await sendCommand(
            ADMIN,
            on,
            part(String(n), (cents / 100).toFixed(2)) as CommandOf<"effect.begin">,
            { at: new Date(time).toISOString() },
          ).then(
            ({ decision }) => decision,
            ({ code }) => code,
          );
          expect(answer).toBe(limited && spent + cents > 150 ? "limit-exceeded" : "proceed");
          if (answer === "proceed") book.push({ on, key: String(n), cents, time, counts: true });
        }
      }
    }),
    { seed: 7, numRuns: 8 },
  );
});

test("a lineage that joins a fleet brings what it has spent", async () => {
  const fleet = await newFleet({ policy: limit({ max: "100", per: "fleet" }) });
  const [member, joiner] = [await fleet.open(), await standalone()];
  await command(member, part("1", "30"));
  await command(joiner, part("2", "60"));
  await admin.post(`/fleets/${fleet.id}/lineages`, { lineage: joiner });
  expect([await gate(member, part("3", "10.01")), await gate(member, part("3", "10"))]).toEqual([
    "limit-exceeded",
    "proceed",
  ]);
  expect((await verifyStore([])).faults).toEqual([]);
});

test("two entries with one total count an act once, and an erasure frees nothing of a fleet's total", async () => {
  const { acts } = limit({ max: "100", per: "fleet" });
  const on = await (
    await newFleet({ policy: { acts: [...acts, ...limit({ max: "200", per: "fleet" }).acts] } })
  ).open();
  await command(on, part("1", "50"));
  expect(await gate(on, part("2", "50"))).toBe("proceed");
  await admin.post(`/lineages/${on}/erasures`, { events: "all", reason: "asked to" });
  expect(await gate(on, part("3", "0.01"))).toBe("limit-exceeded");
});

test("racing acts and readbacks leave the total exact", async () => {
  const fleet = await newFleet({ policy: limit({ max: "100", per: "fleet", hours: 24 }) });
  const all = await Promise.all(Array.from({ length: 16 }, () => fleet.open()));
  await Promise.all(
    all.map(async (on, n) => {
      if ((await gate(on, part(`a${n}`, "10"))) === "proceed")
        await command(on, {
          type: "effect.readback",
          key: `a${n}`,
          attempt: 1,
          outcome: "absent",
          evidence: "declined",
        });
    }),
  );
  const answers = await Promise.all(all.map((on, n) => gate(on, part(`b${n}`, "10"))));
  expect(answers.filter((answer) => answer === "proceed")).toHaveLength(10);
});

test("a late receipt beside a confirmed retry counts both payments, once", async () => {
  const fleet = await newFleet({ policy: limit({ max: "900", per: "creditor" }) });
  const on = await fleet.open();
  await command(on, part("1", "400"));
  await command(on, { type: "effect.readback", key: "1", attempt: 1, outcome: "absent", evidence: "not listed" });
  await command(on, part("1", "400"));
  await command(on, { type: "effect.confirm", key: "1", attempt: 2, receipt: "second" });
  for (const receipt of ["first", "first, reworded"])
    await command(on, { type: "effect.confirm", key: "1", attempt: 1, receipt });
  expect([await gate(on, part("2", "100.01")), await gate(on, part("3", "100"))]).toEqual([
    "limit-exceeded",
    "proceed",
  ]);
  expect((await verifyStore([])).faults).toEqual([]);
});
