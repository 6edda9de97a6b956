import { requireRole } from "../caller";
import { Refusal } from "../refusal";
import type { Command, CommandOf, CommandType } from "../schema/commands";
import { hasLapsedSince } from "../state/authority";
import type { Facts } from "../state/facts";
import { findIncarnation, requireLive } from "../state/lookup";
import type { IncarnationRow } from "../state/rows";
import { authorityHandlers } from "./authority";
import { commitmentHandlers } from "./commitments";
import { correctEffect } from "./correct";
import { beginEffect } from "./gate";
import type { CommandContext, CommandDecision, Handlers, Subject } from "./handler";
import { incarnationHandlers } from "./incarnations";
import { receiptHandlers } from "./receipts";
import { retire } from "./retire";

const HANDLERS: Handlers<CommandType> = {
  ...commitmentHandlers,
  ...receiptHandlers,
  ...authorityHandlers,
  ...incarnationHandlers,
  "effect.begin": beginEffect,
  "effect.correct": correctEffect,
  retire,
};

/** These report what has happened, or tidy up. `effect.readback` and `retire` make their own, finer checks. */
const FOR_ANY_STATUS = new Set<CommandType>([
  "effect.confirm",
  "effect.readback",
  "effect.doubt",
  "effect.record",
  "effect.correct",
  "commitment.release",
  "rename",
  "transcript.bind",
  "retire",
]);

function authorise(command: Command, incarnation: IncarnationRow, facts: Facts, context: CommandContext): void {
  const { caller, credentialUsed, now } = context;
  if (caller.role !== "agent") return requireRole(caller, "operator", "send commands");
  if (caller.incarnationId === incarnation.id) return;
  if (command.type !== "credential.issue") {
    throw new Refusal(
      "forbidden",
      `This credential is that of '${caller.incarnationId}', and cannot act as '${incarnation.id}'. Use that one's own.`,
    );
  }
  if (incarnation.issuerKeyId === caller.keyId && !credentialUsed) {
    const { principal } = facts.need("incarnation", caller.incarnationId);
    if (!hasLapsedSince(facts, principal, incarnation.seq, now)) return;
  }
  const rule =
    "An agent may issue one only for a child that it asked for, within its own active grant, until the child has used one or that grant is revoked or expires.";
  throw new Refusal("forbidden", `This credential may not issue one for '${incarnation.id}'. ${rule} Ask an operator.`);
}

export function subjectOf(facts: Facts, incarnation: IncarnationRow, context: CommandContext): Subject {
  return { facts, incarnation, branch: facts.need("branch", incarnation.principal), context };
}

/** A command's own rules, without asking who sends it or whether the incarnation is live. */
export function handleCommand<T extends CommandType>(
  command: CommandOf<T> & { type: T },
  subject: Subject,
): CommandDecision {
  return HANDLERS[command.type as T](command, subject);
}

export function decideCommand(
  command: Command,
  incarnationId: string,
  facts: Facts,
  context: CommandContext,
): CommandDecision {
  const incarnation = findIncarnation(facts, incarnationId, "id");
  authorise(command, incarnation, facts, context);
  if (!FOR_ANY_STATUS.has(command.type)) requireLive(facts, incarnation);
  return handleCommand(command, subjectOf(facts, incarnation, context));
}
