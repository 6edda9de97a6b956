import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { actOf, actOfCall, type Call, type Message, type Outcome, settled, type SignedAct } from "./message";

/** A tool message. A replay answers the same call again, so it is the message that is the effect. */
export type Answer = SignedAct & {
  key: string;
  callId: string;
  /** False if `key` is made up. The graph may yet give the message an id. */
  hasId: boolean;
  outcome: Outcome;
  receipt: string | undefined;
  /** A connected graph's gate answered or refused the call, so Stemma knows of it first hand. */
  onRecord: boolean;
};

export type Conversation = {
  /** The id of its first message. */
  opening: string | undefined;
  firstPrompt: string | undefined;
  answers: Answer[];
  /** The calls that have no answer, reads too. */
  open: Call[];
};

/** A call's own key, for an effect that no tool message stands for. */
export const keyOfCall = ({ messageId, id }: Call): string => keyOf(messageId ?? "", safeId(id));

/** Every checkpoint repeats the messages of those before it, so each answer is read and kept once. */
export class ConversationReader {
  private readonly answers = new Map<string, Answer | null>();

  /** With `before`, the messages are those that follow it, and only their answers are listed. */
  read(messages: Message[], before?: Conversation): Conversation {
    const calls = new Map(before?.open.map((call) => [call.id, call]));
    const answers: Answer[] = [];
    for (const message of messages) {
      for (const call of message.calls) calls.set(call.id, call);
      if (!message.answer) continue;
      const answer = this.answer(message, message.answer, calls.get(message.answer.callId));
      if (answer) answers.push(answer);
      calls.delete(message.answer.callId);
    }
    return {
      opening: before?.opening ?? messages[0]?.id,
      firstPrompt: before?.firstPrompt ?? (excerpt(messages.find(({ isPrompt }) => isPrompt)?.text ?? "") || undefined),
      answers,
      open: [...calls.values()].map(settled),
    };
  }

  private answer({ id, text }: Message, given: NonNullable<Message["answer"]>, call: Call | undefined): Answer | null {
    const { callId, tool, outcome, onRecord } = given;
    const key = id ?? keyOf(safeId(callId), excerpt(text));
    // An id that a program chose, such as "3", may stand for something else in another thread.
    const identity = `${key} ${callId} ${Boolean(call)} ${text.slice(0, 100)}`;
    const known = this.answers.get(identity);
    if (known !== undefined) return known;
    const act = call ? actOfCall(call) : actOf(tool);
    const answer = act && {
      ...act,
      key,
      callId,
      hasId: Boolean(id),
      outcome,
      onRecord,
      receipt: excerpt(text) || undefined,
    };
    this.answers.set(structuredClone(identity), answer);
    return answer;
  }
}
