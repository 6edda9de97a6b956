import assert from "node:assert/strict";
import type { Decided, DecidedOf, PlacedOf } from "../../events/catalogue";
import { matchesPattern } from "../../pattern";
import { currentPolicy } from "../../state/ledgers";
import type { World } from "../world";

// Statement 7. It is checked from the logs alone, in cents, and with none of the gate's own code.

type Begun = PlacedOf<"effect.begun">;

const cents = (value = "0") => Math.round(Number(value) * 100);

/** The attempts that have not been found absent. */
function standingAttempts(world: World) {
  const standing = new Map<string, Begun>();
  const latest = new Map<string, Begun>();
  for (const event of world.log) {
    if (event.type === "effect.begun") latest.set(event.data.key, event);
    if (event.type === "effect.begun" || event.type === "effect.confirmed") {
      const begun = latest.get(event.data.key);
      if (begun) standing.set(event.data.key, begun);
    }
    if (event.type === "effect.absent" || event.type === "effect.corrected") standing.delete(event.data.key);
  }
  return [...standing.values()];
}

function assertApproved(world: World, { data }: DecidedOf<"effect.begun">) {
  const about = (type: string) =>
    world.log.find((event) => event.type === type && "id" in event.data && event.data.id === data.approvedIn);
  const [opened, closed] = [about("review.opened"), about("review.closed")];
  assert.ok(opened?.type === "review.opened" && closed?.type === "review.closed", `${data.key} needed a person`);
  assert.equal(closed.data.status, "approved");
  assert.notEqual(closed.actor.kind, "agent");
  assert.ok(world.time - Date.parse(closed.occurredAt) < 24 * 3_600_000, "the approval had lapsed");
  const { key, action, target, amount, for: creditor } = opened.data.act ?? assert.fail("not an act's review");
  assert.deepEqual(
    [key, action, target, cents(amount?.value), creditor],
    [data.key, data.action, data.target, cents(data.amount?.value), data.for],
  );

  const firstUse = world.log.findIndex(
    (event) => event.type === "effect.begun" && event.data.approvedIn === data.approvedIn,
  );
  const isSpent =
    firstUse >= 0 &&
    world.log.slice(firstUse).some((event) => event.type === "effect.confirmed" && event.data.key === key);
  assert.ok(!isSpent, `the approval of ${key} permitted two acts`);
}

function assertNotDenied(world: World, { data }: DecidedOf<"effect.begun">) {
  for (const { act, status } of world.all("review")) {
    const isSame =
      act?.action === data.action &&
      act.target === data.target &&
      cents(act.amount?.value) === cents(data.amount?.value) &&
      act.amount?.unit === data.amount?.unit;
    assert.ok(!isSame || status !== "rejected" || act.lifted, `${data.key} had been denied`);
  }
}

/** Call it before a permit is recorded. `fleet` has the lineages that share totals with `world`. */
export function noActPassesALimit(world: World, fleet: World[], events: Decided[]) {
  const permit = events.find((event) => event.type === "effect.begun");
  if (!permit) return;
  const { action, target, amount, for: creditor, approvedIn } = permit.data;
  const matching = (currentPolicy(world.facts).policy.acts ?? []).filter((rule) => matchesPattern(rule.action, action));
  if (matching.some(({ unit }) => unit))
    assert.ok(
      matching.some(({ unit }) => unit && unit === amount?.unit),
      "no amount",
    );
  assertNotDenied(world, permit);
  if (approvedIn) assertApproved(world, permit);

  for (const rule of matching.filter(({ unit }) => !unit || unit === amount?.unit)) {
    const asked = cents(amount?.value);
    if (rule.max) assert.ok(asked <= cents(rule.max), "over the cap");
    if (rule.approve || (rule.approveAbove && asked > cents(rule.approveAbove))) assertApproved(world, permit);
    if (!rule.total) continue;
    const { per, hours = Infinity, max } = rule.total;
    const spent = (per === "lineage" ? [world] : fleet)
      .flatMap(standingAttempts)
      .filter(({ occurredAt }) => world.time - Date.parse(occurredAt) < hours * 3_600_000)
      .map(({ data }) => data)
      .filter((other) => other.amount?.unit === rule.unit && matchesPattern(rule.action, other.action))
      .filter(
        (other) => (per !== "target" || other.target === target) && (per !== "creditor" || other.for === creditor),
      )
      .reduce((sum, other) => sum + cents(other.amount?.value), 0);
    assert.ok(spent + asked <= cents(max), `over the total of ${max} per ${per}`);
  }
}

/** Whether a person approved this permit as a repeat, and nobody has repeated the act since they were asked. */
export function isApprovedRepeat(world: World, events: Decided[], fleet = [world]) {
  const permit = events.find((event) => event.type === "effect.begun")?.data;
  const review = permit?.approvedIn && world.facts.need("review", permit.approvedIn);
  if (!review || !review.act?.grounds.includes("repeat")) return false;
  return !fleet
    .flatMap((member) => member.all("effect"))
    .some(
      ({ actKey, status, cause }) => actKey === permit.actKey && status === "confirmed" && cause.at > review.openedAt,
    );
}
