import { keyOf } from "../contract/digest";
import { LIMITS } from "../contract/limits";
import { conversationKey } from "../contract/schema/fleets";
import { shortText } from "../contract/schema/primitives";

/** Who a run runs as: a conversation's own agent, or a delegate within it. */
export type Participant = {
  conversation: string;
  /** The app's name for the agent that is running. If another held this place last, that one hands off to it. */
  agent?: string;
  delegation?: Delegation;
};

export type Delegation = { key: string; name: string; caller: Participant };

/** `cure` says how an app gives the id in its SDK. */
export function participantIn(conversation: unknown, cure: string): Participant {
  const { data } = conversationKey.safeParse(conversation);
  if (data) return { conversation: data };
  const advice = typeof conversation === "number" ? "Turn the number into text, as in String(id)." : cure;
  throw new TypeError(`Stemma needs a conversation's id, as text of 1 to ${LIMITS.shortText} characters. ${advice}`);
}

/** The same call gives the same delegate in any process, so a resumed call finds its own. */
export function delegateOf(
  caller: Participant,
  callId: string,
  name: string,
): Participant & { delegation: Delegation } {
  const { conversation, delegation } = caller;
  return { conversation, delegation: { key: keyOf(delegation?.key ?? conversation, callId, name), name, caller } };
}

export function requireName(name: unknown): void {
  if (shortText.safeParse(name).success) return;
  throw new TypeError(`An agent's name must be text of 1 to ${LIMITS.shortText} characters.`);
}
