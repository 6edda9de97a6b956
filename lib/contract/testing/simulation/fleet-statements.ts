// What holds across a fleet. Each is checked by looking at every lineage's rows, and never through the fleet's index.

import assert from "node:assert/strict";
import { evolve } from "../../evolve/evolve";
import { first } from "../../lists";
import { matchesPattern } from "../../pattern";
import { summaryOf } from "../../reviews/summary";
import type { CommandOf } from "../../schema/commands";
import { allows } from "../../scopes";
import { MutableFacts } from "../../state/facts";
import { currentPolicy } from "../../state/ledgers";
import type { FleetWorld } from "../fleet-world";
import type { World } from "../world";

/** Statement 3 across the fleet, and the ceiling. Call it when the gate has said `proceed`, before that is recorded. */
export function aPermitIsTheFleetsOnlyOne(
  fleet: FleetWorld,
  world: World,
  { action, target, repeatOf }: CommandOf<"effect.begin">,
  approvedAsRepeat: boolean,
) {
  assert.ok(allows(fleet.state.scopes, action), `${action} is above the ceiling`);
  const same = fleet.members.flatMap((member) =>
    member
      .all("effect")
      .filter((effect) => effect.action === action && effect.target === target)
      .map((effect) => ({ member, ...effect })),
  );
  assert.ok(!same.some(({ status }) => status === "unconfirmed"), `${action} on ${target} is in doubt`);
  if (currentPolicy(fleet.own.facts).policy.repeatable?.some((pattern) => matchesPattern(pattern, action))) return;
  if (approvedAsRepeat) return;
  const latest = same
    .filter(({ status }) => status === "confirmed")
    .sort((a, b) => a.cause.at.localeCompare(b.cause.at))
    .at(-1);
  assert.ok(!latest || (latest.member === world && latest.key === repeatOf), `${action} on ${target} got two permits`);
}

/** A new promise is contested exactly when an earlier one elsewhere clashes with it. No story lasts 30 days. */
export function aPromiseIsContestedIfItClashes(fleet: FleetWorld, world: World, id: string) {
  const made = world.facts.need("commitment", id);
  const clashes = fleet.members
    .filter((member) => member !== world)
    .flatMap((member) => member.all("commitment"))
    .some(
      (earlier) =>
        made.consequential &&
        earlier.consequential &&
        ["active", "discharged"].includes(earlier.status) &&
        made.subject !== null &&
        made.subject === earlier.subject &&
        (made.creditor === earlier.creditor || made.exclusive || earlier.exclusive),
    );
  assert.equal(made.contestedIn.length > 0, clashes, `${id} is wrongly marked`);
}

export function everyOpenClashHasTwoSides(fleet: FleetWorld) {
  for (const world of fleet.members) {
    const clashes = world.openReviews.filter(({ clash }) => clash);
    for (const review of clashes) {
      const [own, ...rivals] = first(world.planOf(review).findings).sides.map(({ commitment }) =>
        ["active", "discharged"].includes(commitment?.status ?? ""),
      );
      assert.ok(own && rivals.includes(true), `${review.id} has nothing left to ask`);
    }
    assert.deepEqual(
      world
        .all("commitment")
        .flatMap(({ contestedIn }) => contestedIn)
        .sort(),
      clashes.map(({ id }) => id).sort(),
    );
  }
}

export function clashesAsAnAgentReadsThem(world: World) {
  const clashes = world.all("review").filter(({ clash }) => clash);
  return clashes.map((review) => [summaryOf(world.facts, review, []), world.planOf(review, world.agent(world.id))]);
}

/** Statement 6, for something that an agent of `world` can read. */
export function assertNothingOfOthers(fleet: FleetWorld, world: World, shown: unknown) {
  const readable = JSON.stringify(shown);
  for (const { mark } of fleet.worlds)
    assert.ok(mark === world.mark || !readable.includes(mark), `${world.id} can read of ${mark}`);
}

/** Without a fleet to look at, so that reading from one would throw. */
export function aLogReplaysAlone(world: World) {
  const alone = new MutableFacts(world.id);
  for (const event of world.log) evolve(alone, event);
  assert.deepEqual(alone.lineage, world.facts.lineage);
  for (const row of world.all("commitment")) assert.deepEqual(alone.need("commitment", row.id), row);
  for (const row of world.all("review")) assert.deepEqual(alone.need("review", row.id), row);
}
