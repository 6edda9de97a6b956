import { isErased } from "@/lib/contract/events/redact";
import { type Fleet, CONVERSATION_PLACEHOLDER } from "@/lib/contract/schema/fleets";
import { withQuery } from "../with-query";

export function fleetLink(fleetId: string, query: { about?: string; tab?: string; on?: string } = {}): string {
  return withQuery(`/fleets/${encodeURIComponent(fleetId)}`, query);
}

/** The runtime's own page for a conversation, if the fleet says where that is and neither has been erased. */
export function runtimeLink({ conversationUrl }: Fleet, conversation: string | null): string | null {
  if (
    !conversationUrl ||
    !conversation ||
    isErased(conversationUrl) ||
    isErased(conversation) ||
    !/^https?:/i.test(conversationUrl)
  )
    return null;
  return conversationUrl.replaceAll(CONVERSATION_PLACEHOLDER, () => encodeURIComponent(conversation));
}

export const statementLink = (creditor: string, fleet?: string | null): string =>
  withQuery("/statement", { creditor, fleet });
