import { z } from "zod";
import { type Agent, isStemmaError, type Stemma, StemmaError } from "../../client";
import { copyWith } from "../copy-with";
import { offeredDuties } from "../duty-tools";
import { type ConnectOptions, FleetClient } from "../fleet-client";
import { forModel } from "../for-model";
import { requireEffect, type ToolGateOptions } from "../gate-options";
import type { ParsedBy } from "../guard-types";
import { type Participant, participantIn, requireName } from "../participant";
import { Participants } from "../participants";
import { REFUSAL_PREFIX } from "../traces";
import { Follower, isAgent } from "./follower";
import { Runs } from "./runs";
import type { CallDetails, FunctionTool, RunContext, SdkAgent, ToolDefinition } from "./sdk-types";

export type GateOptions<Input> = ToolGateOptions<Input, RunContext | undefined>;

const GATE_THE_DEFINITION = `gate() takes what tool() takes, as in tool(stemma.gate({ name, description, parameters, execute }, { effect })). A finished tool turns its errors into text, which could pass for a receipt.`;

/** The SDK would tell the model only to try again, so a refusal is given as the tool's text. */
function refusalAsText(error: unknown): string {
  if (isStemmaError(error) && error.message.startsWith(REFUSAL_PREFIX)) return error.message;
  throw error;
}

function parsed(schema: z.ZodObject, input: string): Record<string, unknown> {
  try {
    return schema.parse(JSON.parse(input || "{}"));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : "The input is not JSON.";
    throw forModel(new StemmaError("invalid-request", cause));
  }
}

/** An Agents SDK app's connection to its fleet. A run's conversation is the `conversationId` in its context. */
export class AgentsConnection {
  readonly #fleet: FleetClient;
  readonly #participants: Participants;
  readonly #runs: Runs;
  readonly #follower: Follower;

  constructor(options: ConnectOptions) {
    this.#fleet = new FleetClient(options);
    this.#participants = new Participants(this.#fleet, { name: "openai-agents", delegatesPause: true });
    this.#runs = new Runs(this.#participants);
    this.#follower = new Follower(this.#participants, this.#runs);
  }

  /** The SDK's client, with the same address and token. */
  get client(): Stemma {
    return this.#fleet.patient.stemma;
  }

  /**
   * Gives an agent, and all that it can hand off to, the preamble before each model call. Their handoffs are recorded,
   * and the agents that they use as tools are delegates. It returns the same agent.
   */
  follow<A extends SdkAgent>(agent: A): A {
    if (!isAgent(agent)) throw new TypeError("follow() takes an agent, as made by new Agent().");
    this.#follower.follow(agent);
    return agent;
  }

  /** For a tool that runs an agent by itself, without `asTool()`: `work` runs as a delegate of the tool's caller. */
  async delegate<Result>(
    name: string,
    runContext: RunContext | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    requireName(name);
    return this.#runs.asDelegate(runContext, { name, callId: crypto.randomUUID() }, work);
  }

  /** Given a tool's run context: the agent that called it. Given a conversation's id: that conversation's own agent. */
  async agent(from: RunContext | string | undefined): Promise<Agent> {
    const participant = typeof from === "string" ? participantIn(from, "Give it to agent().") : this.#callerIn(from);
    return this.#participants.agent(participant);
  }

  /** Goes between a tool's definition and `tool()`. A repeat gets the first result, and a refusal is the tool's answer. */
  gate<Schema, Definition extends ToolDefinition<ParsedBy<Schema>>>(
    definition: Definition & { parameters: Schema },
    options: GateOptions<ParsedBy<Schema>>,
  ): Definition {
    if (typeof definition?.execute !== "function") throw new TypeError(GATE_THE_DEFINITION);
    requireEffect(options);
    const name = definition.name || definition.execute.name;
    if (options.readback) this.#fleet.readbacks.addTool(name, options.readback);

    const execute = async (input: ParsedBy<Schema>, call?: RunContext, details: CallDetails = {}): Promise<unknown> => {
      const fields = { by: this.#callerIn(call), tool: name, callId: details.toolCall?.callId, input, call };
      const result = this.#participants.guard({ ...fields, signal: details.signal }, options, ({ signal }) =>
        definition.execute(input, call, copyWith(details, { signal })),
      );
      // Text would not fit an output schema, so there the refusal is thrown, for the tool's errorFunction.
      return definition.outputSchema ? result : result.catch(refusalAsText);
    };
    return { ...definition, name, execute };
  }

  /** Tools with which a model reads its duties, makes and ends promises, and states preferences. */
  tools(): FunctionTool[] {
    return offeredDuties().map(({ name, description, schema, answer }) => ({
      type: "function",
      name,
      description,
      parameters: { required: [], ...z.toJSONSchema(schema) } as FunctionTool["parameters"],
      // Strict mode has no optional fields.
      strict: false,
      needsApproval: async () => false,
      isEnabled: async () => true,
      invoke: async (runContext, input, details) => {
        try {
          return await answer(parsed(schema, input), () =>
            this.#participants.agent(this.#callerIn(runContext), details),
          );
        } catch (error) {
          return refusalAsText(error);
        }
      },
    }));
  }

  #callerIn(runContext: RunContext | undefined): Participant {
    try {
      return this.#runs.participantOf(runContext);
    } catch (error) {
      // The SDK shows nobody what a tool throws.
      this.#fleet.warnOnce((error as Error).message);
      throw error;
    }
  }
}

/** Connects an app that uses OpenAI's Agents SDK to a fleet. Nothing is sent until a run needs Stemma. */
export function connect(options: ConnectOptions): AgentsConnection {
  return new AgentsConnection(options);
}
