import { requireRole } from "../caller";
import { judge } from "../compile/compile";
import { newId, type Context } from "../context";
import type { Decided } from "../events/catalogue";
import { Refusal } from "../refusal";
import type { NewConversation } from "../schema/fleets";
import type { OperationRequest } from "../schema/operations";
import type { Facts } from "../state/facts";
import type { FleetState } from "../state/outside";
import { joining } from "./governance";

/** The same for everyone who asks, so that a conversation has one lineage, even after its key has been erased. */
export function conversationId({ seed }: FleetState, conversation: string): string {
  return newId({ nonce: seed }, "conversation", conversation);
}

/** Starts a conversation's lineage. Its grant is `*`, because the ceiling is never written into one. */
export function openConversation(
  fleet: FleetState,
  { conversation, name = conversation.trim() || "Conversation", ...child }: NewConversation,
  facts: Facts,
  context: Context,
): Decided[] {
  const request: OperationRequest = {
    type: "activate",
    child: { ...child, id: facts.lineageId, name },
    sponsor: fleet.sponsor ?? "",
    scopes: ["*"],
  };
  return judge(request, facts, { ...context, source: fleet.source, membership: { fleetId: fleet.id, conversation } })
    .events;
}

export function joinFleet(fleetId: string, facts: Facts, context: Context): Decided[] {
  requireRole(context.caller, "admin", "add a lineage to a fleet");
  const present = facts.lineage.fleetId;
  if (present === fleetId) return [];
  if (present === null) return joining(facts, { fleetId, conversation: null }, context);
  throw new Refusal(
    "fleet-governed",
    `lineage: it is in the fleet '${present}', and a lineage never leaves its fleet.`,
  );
}
