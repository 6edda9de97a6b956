import type { Context } from "../context";
import type { Decided, EventData, EventType } from "../events/catalogue";
import type { Refusal } from "../refusal";
import type { CommandOf, CommandType } from "../schema/commands";
import type { Facts } from "../state/facts";
import type { BranchRow, IncarnationRow } from "../state/rows";

export type CommandContext = Context & {
  /** Whether the incarnation has ever used a credential of its own. Only `credential.issue` asks. */
  credentialUsed?: boolean;
};

/** The incarnation that a command is sent for, and what it is judged against. */
export type Subject = { facts: Facts; incarnation: IncarnationRow; branch: BranchRow; context: CommandContext };

export type CommandDecision = {
  events: Decided[];
  /** The gate's answer. */
  decision?: "proceed" | "done";
  /** A refusal that is recorded: the events are appended, and then it is thrown. */
  refusal?: Refusal;
};

export type Handlers<T extends CommandType> = {
  [C in T]: (command: CommandOf<C>, subject: Subject) => CommandDecision;
};

/** An event whose actor is the caller. */
export function byCaller<T extends EventType>(
  { context }: Pick<Subject, "context">,
  type: T,
  data: EventData<T>,
): Decided {
  return { type, data, actor: context.caller.actor } as Decided;
}

export function doneBy({ incarnation, branch }: Subject): { incarnationId: string; branch: string } {
  return { incarnationId: incarnation.id, branch: branch.id };
}
