import { alertIfLeaseEnded } from "../../fleet/acts";
import { adoptions } from "../../fleet/governance";
import { first } from "../../lists";
import { FleetWorld } from "../fleet-world";
import { type World, ADMIN } from "../world";
import { Dice } from "./dice";
import {
  aPermitIsTheFleetsOnlyOne,
  aPromiseIsContestedIfItClashes,
  everyOpenClashHasTwoSides,
  aLogReplaysAlone,
  assertNothingOfOthers,
  clashesAsAnAgentReadsThem,
} from "./fleet-statements";
import { isApprovedRepeat } from "./limit-statements";
import { POLICIES, activation, nextAction } from "./moves";
import { type Step, Referee } from "./simulate";

const CEILINGS = [["*"], ["*"], ["pay.*", "mail.send"], ["mail.send"], []];

/** The fleet's own moves: an admin's, and the passing of leases. */
function govern(fleet: FleetWorld, outsider: World, dice: Dice) {
  const move = dice.below(5);
  if (move === 0) fleet.own.act({ caller: ADMIN, policy: dice.pick(POLICIES) });
  else if (move === 1) fleet.setCeiling(dice.pick(CEILINGS));
  else if (move === 2) fleet.join(outsider);
  else
    for (const world of fleet.members) {
      for (const { key } of world.all("effect")) world.apply(alertIfLeaseEnded(world.facts, key, world.context(ADMIN)));
    }
}

/** Plays a story among two conversations and a lineage that joins them, and checks the contract after each step. */
export function* simulateFleet(story: number[][]): Generator<Step> {
  const opening = new Dice(first(story));
  const fleet = new FleetWorld({ scopes: ["*"], policy: opening.pick(POLICIES) });
  const referees = ["@one", "@two", "@three"].map((mark) => {
    const world = fleet.newWorld(mark);
    return new Referee(world, () => (fleet.members.includes(world) ? fleet.members : [world]));
  });
  const [joiner, ...conversations] = referees as [Referee, ...Referee[]];
  joiner.play(activation(joiner.world, opening));
  for (const referee of conversations) {
    fleet.open(referee.world);
    referee.grants.start(referee.world, ["*"]);
  }

  for (const numbers of story) {
    const dice = new Dice(numbers);
    fleet.passTime(dice.pick([1000, 1000, 20_000, 300_000]));
    if (dice.oneIn(10)) govern(fleet, joiner.world, dice);
    const referee = dice.pick(referees);
    const { world } = referee;
    world.apply(adoptions(world.facts));
    const isMember = fleet.members.includes(world);
    const action = nextAction(world, dice);
    const command = "command" in action ? action.command : null;

    const step = referee.play(action, ({ decision, events }) => {
      if (isMember && decision === "proceed" && command?.type === "effect.begin")
        aPermitIsTheFleetsOnlyOne(fleet, world, command, isApprovedRepeat(world, events, fleet.members));
    });
    if (isMember && "events" in step.outcome) {
      fleet.follow(world, step.outcome);
      if (command?.type === "commitment.create") aPromiseIsContestedIfItClashes(fleet, world, command.id);
    }
    const answer = action.caller.role === "agent" ? step.outcome : null;
    assertNothingOfOthers(fleet, world, answer);
    if ("events" in step.outcome && step.outcome.events.some(({ type }) => /^(commitment|review)\./.test(type))) {
      everyOpenClashHasTwoSides(fleet);
      for (const member of fleet.members) assertNothingOfOthers(fleet, member, clashesAsAnAgentReadsThem(member));
    }
    yield step;
  }
  for (const world of fleet.worlds) {
    // A manifest is made of the log, which only grows.
    assertNothingOfOthers(fleet, world, world.log);
    aLogReplaysAlone(world);
  }
}
