import { coerceMessageLikeToMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import { type BaseCheckpointSaver, Command, getConfig, GraphInterrupt } from "@langchain/langgraph";
import type { Agent, Stemma } from "../../client";
import { offeredDuties } from "../duty-tools";
import { type ConnectOptions, FleetClient } from "../fleet-client";
import { requireEffect } from "../gate-options";
import type { ActDescription, GuardRules } from "../guard-types";
import { Held } from "../held";
import { ON_RECORD } from "../traces";
import { SaverWatch, watched } from "./checkpointer";
import { answersIn, interruptFor } from "./dialect";
import { guardedTool } from "./guarded-tool";
import { type Middleware, middlewareFor } from "./middleware";
import { type Config, threadIdOf } from "./place";
import type { Summary } from "./thread";
import type { InputOf, Tool, ToolConfig } from "./tool-types";

export type GateOptions<Input> = GuardRules & {
  /** Names the act that a call stands for. */
  effect: (input: Input, config: ToolConfig) => ActDescription;
};

type AnySaver = { getTuple: unknown; list: unknown; put: unknown; putWrites: unknown };

const LIBRARY = { Command, GraphInterrupt, coerceMessageLikeToMessage };

/** A LangGraph app's connection to its fleet. Each thread is one conversation. */
export class LangGraphConnection {
  readonly #fleet: FleetClient;
  /** By the saver that a graph was given, which LangGraph puts in each task's config. */
  readonly #watches = new WeakMap<object, SaverWatch>();

  constructor(options: ConnectOptions) {
    this.#fleet = new FleetClient(options);
  }

  /** The SDK's client, with the same address and token. */
  get client(): Stemma {
    return this.#fleet.patient.stemma;
  }

  /** Compile the graph with this in place of its saver. It saves and returns just what the saver does. */
  checkpointer<Saver extends AnySaver>(saver: Saver): Saver {
    if (typeof saver?.getTuple !== "function" || typeof saver.put !== "function") {
      throw new TypeError("checkpointer() takes a LangGraph saver, such as new MemorySaver().");
    }
    if (this.#watches.has(saver)) return saver;
    const watch = new SaverWatch(saver as unknown as BaseCheckpointSaver, this.#fleet);
    const wrapped = watched(saver, watch);
    this.#watches.set(wrapped, watch);
    return wrapped;
  }

  /** In a node or a tool: the agent that this task runs as. While a review holds the thread, it interrupts the graph. */
  agent(config: Config = getConfig()): Promise<Agent> {
    return this.#agentAt(config);
  }

  /** A copy of a tool that asks the gate first. A repeat gets the first result, and a refusal is the tool's error. */
  gate<T extends Tool>(original: T, options: GateOptions<InputOf<T>>): T {
    requireEffect(options);
    const { effect, readback, onError, interrupts } = options;
    const { readbacks } = this.#fleet;
    const gated = guardedTool(
      original,
      () => LIBRARY,
      (input, config) => ({
        agent: () => this.#agentAt(config),
        effect: effect(input, config),
        readback,
        onError,
        interrupts,
        onPermit: ({ key }) => readback && readbacks.addAct(key, readback),
        onResult(result) {
          for (const answer of answersIn(result, config.toolCall?.id)) {
            answer.metadata = { ...answer.metadata, ...ON_RECORD };
          }
        },
      }),
    );
    if (readback) readbacks.addTool(original.name, readback);
    return Object.assign(gated, { metadata: { ...(original as { metadata?: object }).metadata, ...ON_RECORD } });
  }

  /** Tools with which a model reads its duties, makes and ends promises, and states preferences. */
  tools(): StructuredToolInterface[] {
    return offeredDuties().map(({ answer, ...fields }) =>
      tool((input, config) => answer(input, () => this.#agentAt(config)), { ...fields, metadata: ON_RECORD }),
    );
  }

  /** For `createAgent`: puts the preamble before each model call, and records a summarisation as a handoff. */
  middleware(): Middleware {
    return middlewareFor((config, summary) => this.#agentAt(config, summary));
  }

  async #agentAt(config: Config, summary?: Summary): Promise<Agent> {
    const threadId = threadIdOf(config);
    const watch = this.#watches.get(config.configurable?.__pregel_checkpointer as object);
    if (!watch) {
      throw new TypeError(
        "Stemma follows a graph through its saver. Compile it with { checkpointer: stemma.checkpointer(saver) }, and call this from one of its nodes or tools.",
      );
    }
    try {
      return await watch.thread(threadId).agentAt(config, summary);
    } catch (error) {
      throw error instanceof Held ? interruptFor(error.hold, config, LIBRARY) : error;
    }
  }
}

/** Connects a LangGraph app to a fleet. Nothing is sent until a task needs Stemma. */
export function connect(options: ConnectOptions): LangGraphConnection {
  return new LangGraphConnection(options);
}
