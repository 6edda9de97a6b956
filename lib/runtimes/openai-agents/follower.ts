import type { Ending, Participants } from "../participants";
import type { Runs } from "./runs";
import type { Invoke, RunContext, SdkAgent } from "./sdk-types";

type AgentTool = { name: string; invoke: Invoke };

/** Of the SDK's tools, only those from `asTool()` have events. */
const isAgentTool = (tool: object): tool is AgentTool => "invoke" in tool && "on" in tool;

export const isAgent = (value: unknown): value is SdkAgent =>
  typeof value === "object" && value !== null && "instructions" in value && "handoffs" in value && "tools" in value;

/** An agent's tool answers with text whatever became of its run, and with none while that waits for an approval. */
function endingOf(output: unknown): Ending {
  if (output === "") return "paused";
  return typeof output === "string" && output.startsWith("An error occurred while running the tool")
    ? "failed"
    : "returned";
}

/** Hooks into agents and their agent tools. It changes them in place, since a saved run finds them by identity. */
export class Follower {
  readonly #hooks = new WeakSet<object>();

  constructor(
    private readonly participants: Participants,
    private readonly runs: Runs,
  ) {}

  follow(first: SdkAgent): void {
    const agents = new Set([first]);
    for (const agent of agents) {
      this.#hookInstructions(agent);
      for (const tool of agent.tools.filter(isAgentTool)) this.#hookTool(tool);
      for (const handoff of agent.handoffs) {
        const next = "agent" in handoff ? handoff.agent : handoff;
        if (isAgent(next)) agents.add(next);
      }
    }
  }

  /** The SDK waits for an agent's instructions before each model call, and for none of its events. */
  #hookInstructions(agent: SdkAgent): void {
    const own = agent.instructions;
    if (typeof own === "function" && this.#hooks.has(own)) return;
    const instructions = async (runContext: RunContext, running: SdkAgent): Promise<string> => {
      // It may have been given more handoffs or tools since.
      this.follow(running);
      const preamble = await this.participants.preamble({
        ...this.runs.participantOf(runContext),
        agent: running.name,
      });
      const text: unknown = typeof own === "function" ? await own(runContext, running) : own;
      return text ? `${preamble}\n\n${text}` : preamble;
    };
    this.#hooks.add(instructions);
    agent.instructions = instructions;
  }

  #hookTool(tool: AgentTool): void {
    const { name, invoke } = tool;
    if (this.#hooks.has(invoke)) return;
    tool.invoke = (runContext, input, details) => {
      const callId = details?.toolCall?.callId ?? crypto.randomUUID();
      return this.runs.asDelegate(runContext, { name, callId, endingOf }, () => invoke(runContext, input, details));
    };
    this.#hooks.add(tool.invoke);
  }
}
