import { keyOf } from "../digest";
import { showAuthority, showCommitment, showEffect, showIncarnation, showPreference } from "../manifest";
import { preambleOf } from "../preamble";
import type { CommandAnswer } from "../schema/command-answers";
import type { Command } from "../schema/commands";
import type { Facts } from "../state/facts";
import { preferenceKey } from "../state/kinds";
import type { CommandDecision } from "./handler";

/** What a command's sender is told, read from the facts once its events are applied. */
export function answerCommand(
  command: Exclude<Command, { type: "credential.issue" }>,
  { decision }: CommandDecision,
  incarnationId: string,
  facts: Facts,
  now: string,
): CommandAnswer {
  const incarnation = facts.need("incarnation", incarnationId);
  switch (command.type) {
    case "commitment.create":
    case "commitment.discharge":
    case "commitment.release":
    case "commitment.violate":
    case "commitment.assign": {
      const row = facts.need("commitment", command.id);
      return { commitment: showCommitment(row), reviewId: row.contestedIn[0] ?? null };
    }
    case "preference.assert": {
      const key = preferenceKey(incarnation.principal, keyOf(command.proposition, command.scope ?? "*"));
      return { preference: showPreference(facts.need("preference", key)) };
    }
    case "effect.begin":
    case "effect.confirm":
    case "effect.readback":
    case "effect.doubt":
    case "effect.correct":
    case "effect.record":
      return { ...(decision && { decision }), effect: showEffect(facts.need("effect", command.key)) };
    case "authority.narrow":
    case "authority.revoke":
    case "authority.grant":
      return { authority: showAuthority(facts, incarnation, now) };
    case "preamble.deliver":
      return {
        preamble: preambleOf(facts, incarnation, now, command.maxLength),
        identityVersion: facts.lineage.identityVersion,
      };
    case "rename":
    case "retire":
    case "transcript.bind":
      return { incarnation: showIncarnation(facts.lineageId, incarnation) };
  }
}
