import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { manifestOf } from "@/lib/contract/manifest";
import { isRefusal } from "@/lib/contract/refusal";
import { each } from "@/lib/contract/state/missing";
import { simulate, stories } from "@/lib/contract/testing/simulation/simulate";
import { decideAction, ROOT, World } from "@/lib/contract/testing/world";
import { database } from "../database";
import { rebuildReadTables } from "../log/rebuild";
import { readTables } from "../testing/read-tables";
import { useScratchDatabase } from "../testing/scratch-database";
import { readLineage } from "./reader";
import { writeLineage } from "./write-lineage";

useScratchDatabase({ perTest: true });

const longStories = fc.sample(stories(150), { seed: 7, numRuns: 12 }).filter((story) => story.length > 150);

describe.each(longStories.slice(0, 2).map((story, n) => ({ story, n })))("simulated story $n", ({ story }) => {
  test("the store decides as memory does, remembers each moment, and can be rebuilt from its log", async () => {
    const world = new World();
    const moments = [];
    for (const { action, context, outcome } of simulate(story, world)) {
      const stored = await writeLineage(ROOT, async (ledger) => {
        const result = await ledger.ask((facts) => decideAction(action, facts, context));
        await ledger.append(result.events, context.now);
        return result;
      }).catch((error) =>
        isRefusal(error) ? { refused: error.code, told: [error.message, error.extensions] } : Promise.reject(error),
      );
      expect(stored).toEqual(outcome);

      const live = world.liveBranches.flatMap(({ replicas }) => replicas);
      moments.push({ seq: world.facts.head.seq, now: world.now, manifests: live.map((id) => world.manifest(id)) });
    }

    await readLineage(ROOT, async (reader) => {
      for (const { seq, now, manifests } of moments.filter((_, n) => n % 5 === 0)) {
        const then = await reader.asOf(seq);
        expect(
          await then.ask((facts) => each(manifests, ({ id }) => manifestOf(facts, facts.need("incarnation", id), now))),
        ).toEqual(manifests);
      }
    });
    expect(await (await database()).lineage.findUnique({ where: { id: ROOT } })).toMatchObject({
      incarnations: world.all("incarnation").length,
      liveBranches: world.liveBranches.length,
      openReviews: world.openReviews.length,
      openCommitments: world.all("commitment").filter(({ status }) => status === "active").length,
    });

    const live = await readTables();
    await writeLineage(ROOT, rebuildReadTables);
    expect(await readTables()).toEqual(live);
  });
});
