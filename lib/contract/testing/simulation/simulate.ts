import assert from "node:assert/strict";
import fc from "fast-check";
import { analyse } from "../../analyser/analyse";
import { transitionOf } from "../../analyser/transition-of";
import type { Context } from "../../context";
import { isRefusal } from "../../refusal";
import { decideAction, World, type Action, type Result } from "../world";
import { IssuerBook, SequenceBook, aMergeGivesNoDelegateMore } from "./authority-statements";
import { Dice } from "./dice";
import { isApprovedRepeat, noActPassesALimit } from "./limit-statements";
import { activation, nextAction } from "./moves";
import {
  anAgentAloneGainsNothing,
  everyCommitmentHasALiveDebtor,
  GrantBook,
  peopleHaveAWayForward,
  PermitBook,
  snapshot,
} from "./statements";

/** A story is a list of steps, and a step the numbers behind its choices. */
export function stories(steps: number) {
  const step = fc.noBias(fc.array(fc.nat(2 ** 30), { minLength: 12, maxLength: 12 }));
  return fc.array(step, { minLength: 1, maxLength: steps * 2, size: "max" });
}

export type Step = { action: Action; context: Context; outcome: Result | { refused: string; told: unknown } };

function attempt(action: Action, world: World, context: Context): Step["outcome"] {
  try {
    return decideAction(action, world.facts, context);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refused: error.code, told: [error.message, error.extensions] };
  }
}

function parentOrderChangesNothing(world: World, { action, context, outcome }: Step) {
  if (!("operation" in action) || action.operation.type !== "merge" || !("plan" in outcome)) return;
  const reversed = attempt(
    { ...action, operation: { ...action.operation, parents: action.operation.parents.toReversed() } },
    world,
    context,
  );
  assert.deepEqual("plan" in reversed && reversed.plan, outcome.plan);
}

function analyserAgrees(world: World, { plan, events }: Result) {
  if (plan?.verdict !== "permitted" || !events.some(({ type }) => type === "operation.committed")) return;
  const parents = [...new Set(plan.children.flatMap((child) => child.parents))].map((id) => world.manifest(id));
  assert.deepEqual(analyse(transitionOf(plan, parents)).findings, []);
}

/** Plays one lineage's steps, and checks the contract after each. */
export class Referee {
  readonly grants = new GrantBook();
  private readonly permits = new PermitBook();
  private readonly issuers = new IssuerBook();
  private readonly sequences = new SequenceBook();

  /** `sharing` gives the lineages whose acts count towards the same totals. */
  constructor(
    readonly world: World,
    private readonly sharing = () => [world],
  ) {}

  play(action: Action, beforeRecording?: (result: Result) => void): Step {
    const { world, grants, permits, issuers, sequences } = this;
    issuers.forgetTheLapsed(world);
    const context = world.context(action.caller);
    const step = { action, context, outcome: attempt(action, world, context) };
    const { outcome } = step;
    if ("events" in outcome && outcome.events.length > 0) {
      beforeRecording?.(outcome);
      if (outcome.decision === "proceed") noActPassesALimit(world, this.sharing(), outcome.events);
      parentOrderChangesNothing(world, step);
      analyserAgrees(world, outcome);
      const before = world.log.length === 0 ? null : snapshot(world);
      world.apply(outcome.events);

      const recorded = world.log.slice(-outcome.events.length);
      if (recorded.some(({ type }) => type === "operation.committed")) {
        for (const child of outcome.plan?.children ?? []) assert.deepEqual(child, world.manifest(child.id));
      }
      grants.note(world, action, recorded);
      issuers.note(world, action, recorded);
      sequences.note(world, action, recorded);
      if (before) aMergeGivesNoDelegateMore(world, before, outcome);
      if (before) permits.note(before, action, outcome.decision, recorded, isApprovedRepeat(world, recorded));
      if (before && action.caller.role === "agent")
        anAgentAloneGainsNothing(world, before, action.caller.incarnationId);
      everyCommitmentHasALiveDebtor(world);
      peopleHaveAWayForward(world);
    }
    // Time alone can end a grant, so this is checked after a refusal too.
    grants.nobodyExceedsTheirGrant(world);
    return step;
  }
}

/** Plays a story. It yields each step once it is applied. */
export function* simulate(story: number[][], world = new World()): Generator<Step> {
  const referee = new Referee(world);
  for (const [index, numbers] of story.entries()) {
    const dice = new Dice(numbers);
    world.time += dice.pick([1000, 1000, 20_000, 300_000]);
    yield referee.play(index === 0 ? activation(world, dice) : nextAction(world, dice));
  }
}

/** What a step came to, such as "effect.begun", "operation.committed fork" or "refused scope-missing". */
export function outcomesOf({ outcome }: Step): string[] {
  if ("refused" in outcome) return [`refused ${outcome.refused}`];
  const kindOf = (data: object) => ("operation" in data ? data.operation : "kind" in data ? data.kind : null);
  const approved = outcome.events.some(({ data }) => "approvedIn" in data && data.approvedIn)
    ? ["permit by approval"]
    : [];
  const logs = outcome.elsewhere?.length ? ["written elsewhere"] : [];
  return [
    ...outcome.events.map(({ type, data }) => [type, kindOf(data)].filter(Boolean).join(" ")),
    ...logs,
    ...approved,
  ];
}
