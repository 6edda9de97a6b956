import type { Agent, Readback, Stemma } from "../../client";
import { copyWith } from "../copy-with";
import { offeredDuties } from "../duty-tools";
import { type ConnectOptions, FleetClient } from "../fleet-client";
import { requireEffect, type ToolGateOptions } from "../gate-options";
import { type Participant, participantIn, requireName } from "../participant";
import { Participants } from "../participants";
import { isGenerator, relay, resultOf } from "./outputs";
import { withPreamble } from "./preamble";
import type { DutyTool, Execute, InputOf, Settings, Tool, ToolCallOptions } from "./sdk-types";
import { type ToolCall, ToolCalls } from "./tool-calls";

export type GateOptions<Input> = ToolGateOptions<Input, ToolCallOptions>;

export type RunOptions = {
  /** Which of the app's agents this is. If another ran last in the conversation, a handoff is recorded. */
  agent?: string;
  /** Say `false` to leave the prompt alone. The model then answers even while Stemma is down. */
  preamble?: boolean;
};

const GIVE_THE_ID = "Wrap the call's settings, as in generateText(stemma.conversation(id, { model, tools, prompt })).";
const NO_CONVERSATION = `Stemma does not know which conversation this tool call belongs to. ${GIVE_THE_ID} For a subagent, use stemma.delegate(name, settings).`;

/** An AI SDK app's connection to its fleet. */
export class AiConnection {
  readonly #fleet: FleetClient;
  readonly #participants: Participants;
  readonly #calls: ToolCalls;
  /** By a gated tool's `execute`. A tool has no name until it is in a run's settings. */
  readonly #readbacks = new WeakMap<object, Readback<unknown>>();
  /** What each wrapped tool and `prepareStep` was, so that settings which are wrapped again forget their first run. */
  readonly #originals = new WeakMap<object, object>();

  constructor(options: ConnectOptions) {
    this.#fleet = new FleetClient(options);
    this.#participants = new Participants(this.#fleet, { name: "ai", delegatesPause: false });
    this.#calls = new ToolCalls(this.#participants);
  }

  /** The SDK's client, with the same address and token. */
  get client(): Stemma {
    return this.#fleet.patient.stemma;
  }

  /** A copy of the settings of `generateText`, `streamText` or an agent, whose model and tools run in this conversation. */
  conversation<S extends object>(id: string, settings: S, { agent, preamble }: RunOptions = {}): S {
    if (agent !== undefined) requireName(agent);
    return this.#runAs({ ...participantIn(id, GIVE_THE_ID), agent }, settings, preamble);
  }

  /** In a tool: the same for a subagent. It is a delegate of the tool's caller, and is retired when the tool returns. */
  delegate<S extends object>(name: string, settings: S, { preamble }: Pick<RunOptions, "preamble"> = {}): S {
    requireName(name);
    const delegate = this.#calls.delegate(name);
    if (delegate) return this.#runAs(delegate, settings, preamble);
    throw new TypeError(`Call delegate() while a conversation's tool is running. ${GIVE_THE_ID}`);
  }

  /** In a tool: the agent that called it. Anywhere, given a conversation's id: that conversation's own agent. */
  async agent(conversation?: string): Promise<Agent> {
    if (conversation !== undefined) return this.#participants.agent(participantIn(conversation, "Give it to agent()."));
    const call = this.#presentCall();
    return this.#participants.agent(call.by, call);
  }

  /** A copy of a tool that asks the gate first. A repeat gets the first result, and a refusal is the tool's error. */
  gate<T extends Tool>(original: T, options: GateOptions<InputOf<T>>): T {
    if (typeof original?.execute !== "function") {
      throw new TypeError("Only a tool with an execute function can be gated, since Stemma has to see it act.");
    }
    requireEffect(options);
    const own = original.execute.bind(original) as Execute;
    const pass = async (input: unknown, call: ToolCallOptions, show?: (output: unknown) => void): Promise<unknown> => {
      const { by, tool, callId } = this.#presentCall(call);
      const fields = { by, tool, callId, call, input: input as InputOf<T>, signal: call.abortSignal };
      return this.#participants.guard(fields, options, ({ signal }) =>
        resultOf(own(input, { ...call, abortSignal: signal }), signal, show),
      );
    };
    const execute: Execute = isGenerator(original.execute)
      ? (input, call) => relay((show) => pass(input, call, show))
      : (input, call) => pass(input, call);
    if (options.readback) this.#readbacks.set(execute, options.readback);
    return copyWith(original, { execute });
  }

  /** Tools with which a model reads its duties, makes and ends promises, and states preferences. */
  tools(): Record<string, DutyTool> {
    const entries = offeredDuties().map(({ name, description, schema, answer }): [string, DutyTool] => {
      const execute: DutyTool["execute"] = (input, options) =>
        answer(input, () => {
          const call = this.#presentCall(options);
          return this.#participants.agent(call.by, call);
        });
      return [name, { description, inputSchema: schema, execute }];
    });
    return Object.fromEntries(entries);
  }

  /** A call with another id than the present one comes from a subagent whose settings were not wrapped. */
  #presentCall(options?: ToolCallOptions): ToolCall {
    const call = this.#calls.present;
    if (call && (!options || options.toolCallId === call.callId)) return call;
    // The SDK shows a tool's error only to the model.
    this.#fleet.warnOnce(NO_CONVERSATION);
    throw new TypeError(NO_CONVERSATION);
  }

  #runAs<S extends object>(participant: Participant, settings: S, preamble = true): S {
    if (typeof settings !== "object" || settings === null)
      throw new TypeError(`No settings were given. ${GIVE_THE_ID}`);
    const { tools, experimental_prepareStep, prepareStep = experimental_prepareStep } = settings as Settings;
    const tied = Object.entries(tools ?? {}).map(([name, tool]) => [name, this.#tie(tool, name, participant)]);
    const own = prepareStep && this.#originalOf(prepareStep);
    const prepare = withPreamble((options) => this.#participants.preamble(participant, options), own);
    this.#originals.set(prepare, own ?? (async () => undefined));
    return { ...settings, ...(tools && { tools: Object.fromEntries(tied) }), prepareStep: preamble ? prepare : own };
  }

  #tie(given: Tool, name: string, participant: Participant): Tool {
    const tool = this.#originalOf(given);
    if (!tool?.execute) return tool;
    const readback = this.#readbacks.get(tool.execute);
    if (readback) this.#fleet.readbacks.addTool(name, readback);
    const tied = copyWith(tool, { execute: this.#calls.tie(tool.execute.bind(tool) as Execute, name, participant) });
    this.#originals.set(tied, tool);
    return tied;
  }

  #originalOf<T extends object>(part: T): T {
    return (this.#originals.get(part) as T | undefined) ?? part;
  }
}

/** Connects an app that uses the AI SDK to a fleet. Nothing is sent until a run needs Stemma. */
export function connect(options: ConnectOptions): AiConnection {
  return new AiConnection(options);
}
