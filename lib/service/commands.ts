import { CREDENTIAL_PREFIX, hashSecret, newSecret } from "@/lib/auth/secrets";
import type { Caller } from "@/lib/contract/caller";
import { answerCommand } from "@/lib/contract/commands/answer";
import { decideCommand } from "@/lib/contract/commands/decide";
import { factsAtTheGate } from "@/lib/contract/commands/gate";
import type { CommandDecision } from "@/lib/contract/commands/handler";
import type { Context } from "@/lib/contract/context";
import { isRefusal, type Refusal } from "@/lib/contract/refusal";
import type { AnswerTo, CommandAnswer } from "@/lib/contract/schema/command-answers";
import type { Command } from "@/lib/contract/schema/commands";
import type { Query } from "@/lib/contract/state/missing";
import type { LineageRow } from "@/lib/contract/state/rows";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { hasUsedCredential, replaceCredential } from "@/lib/store/people/agent-credentials";
import { lineageIdOf } from "./access";
import { noteRefusal } from "./refusals";
import { record, write, type WriteOptions } from "./write";

async function issueCredential(
  ledger: Ledger,
  incarnationId: string,
  context: Context,
): Promise<AnswerTo<"credential.issue">> {
  const holder = { lineageId: ledger.lineageId, incarnationId };
  const credentialUsed = await hasUsedCredential(ledger.tx, holder);
  const { events } = await ledger.ask((facts) =>
    decideCommand({ type: "credential.issue" }, incarnationId, facts, { ...context, credentialUsed }),
  );
  await record(ledger, events, context);

  const { keyId } = await ledger.ask((facts) => facts.need("incarnation", incarnationId));
  if (!keyId) throw new Error(`Incarnation ${incarnationId} has no key id after one was issued.`);
  const token = newSecret(CREDENTIAL_PREFIX);
  await replaceCredential(ledger.tx, holder, { keyId, hash: hashSecret(token) }, context.now);
  return { token, keyId };
}

/** A refusal that is recorded is returned, so that the transaction commits. */
async function carryOut(
  ledger: Ledger,
  incarnationId: string,
  command: Command,
  context: Context,
): Promise<CommandAnswer | Refusal> {
  if (command.type === "credential.issue") return issueCredential(ledger, incarnationId, context);

  const decision = await ledger
    .ask((facts) => decideCommand(command, incarnationId, facts, context))
    .catch(async (error: unknown): Promise<CommandDecision> => {
      // Whoever may not speak for the incarnation has not reached the gate.
      if (command.type !== "effect.begin" || !isRefusal(error) || error.code === "forbidden") throw error;
      await noteRefusal(ledger, { incarnationId, code: error.code, at: context.now }, command);
      return { events: [], refusal: error };
    });
  await record(ledger, decision.events, context);
  return decision.refusal ?? ledger.ask((facts) => answerCommand(command, decision, incarnationId, facts, context.now));
}

export async function sendCommand<C extends Command>(
  caller: Caller,
  incarnationId: string,
  command: C,
  options: WriteOptions = {},
): Promise<AnswerTo<C["type"]>> {
  // A second `proceed` would be a second payment, and a secret is shown once.
  const replayable = command.type !== "effect.begin" && command.type !== "credential.issue";
  const idempotency = replayable ? options.idempotency : undefined;
  const lineageId = await lineageIdOf(caller, incarnationId);
  const preload = (lineage: LineageRow): Query[] =>
    command.type === "effect.begin" ? factsAtTheGate(command, incarnationId, lineage) : [];
  const answer = await write(caller, lineageId, { at: options.at, idempotency, preload }, (ledger, context) =>
    carryOut(ledger, incarnationId, command, context),
  );
  if (isRefusal(answer)) throw answer;
  return answer as AnswerTo<C["type"]>;
}
