import { AsyncLocalStorage } from "node:async_hooks";
import { delegateOf, type Participant, participantIn } from "../participant";
import type { Ending, Participants } from "../participants";
import type { RunContext } from "./sdk-types";

const GIVE_THE_ID = `Put it in the run's context, as in run(agent, input, { context: { conversationId: "ticket-1" } }).`;

type Subagent<Result> = { name: string; callId: string; endingOf?: (result: Result) => Ending };

/** Knows who a run runs as: the delegate whose tool call it is inside, or else the conversation that its context names. */
export class Runs {
  readonly #inside = new AsyncLocalStorage<{ delegate?: Participant }>();

  constructor(private readonly participants: Participants) {}

  participantOf(runContext: RunContext | undefined): Participant {
    const id = (runContext?.context as { conversationId?: unknown } | null | undefined)?.conversationId;
    const delegate = this.#inside.getStore()?.delegate;
    return delegate && (id === undefined || id === delegate.conversation) ? delegate : participantIn(id, GIVE_THE_ID);
  }

  async asDelegate<Result>(
    runContext: RunContext | undefined,
    { name, callId, endingOf }: Subagent<Result>,
    work: () => Result | Promise<Result>,
  ): Promise<Result> {
    const delegate = delegateOf(this.participantOf(runContext), callId, name);
    const inside: { delegate?: Participant } = { delegate };
    let ending: Ending = "failed";
    this.participants.begin(delegate.delegation);
    try {
      const result = await this.#inside.run(inside, work);
      ending = endingOf?.(result) ?? "returned";
      return result;
    } finally {
      // A timer or a queue that was started in the call outlives it.
      inside.delegate = undefined;
      await this.participants.end(delegate.delegation, ending);
    }
  }
}
