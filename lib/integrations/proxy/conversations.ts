import QuickLRU from "quick-lru";
import type { Agent, Policy } from "@/lib/client";
import { sameJson } from "@/lib/contract/digest";
import { Family } from "@/lib/runtimes/family";
import type { FleetClient } from "@/lib/runtimes/fleet-client";

type Place = { agent: Agent; lineageId: string };

/** What a call needs to know before the gate. It is kept until the gate gives cause to doubt it. */
export class Conversations {
  readonly #places = new QuickLRU<string, Place>({ maxSize: 10_000 });
  #policy: Policy | undefined;

  constructor(private readonly fleet: FleetClient) {}

  async find(conversation: string): Promise<{ agent: Agent; policy: Policy }> {
    const { agent } = this.#places.get(conversation) ?? (await this.#open(conversation));
    return { agent, policy: (this.#policy ??= await agent.policy()) };
  }

  /** Moves on to whoever has taken this agent's place, and says whether there is just one. */
  async followSuccessor(conversation: string, ended: Agent): Promise<boolean> {
    const { stemma, agentOf } = this.fleet.patient;
    const { lineageId } = this.#places.get(conversation) ?? (await this.#open(conversation));
    const family = new Family(lineageId);
    await family.refresh(stemma, {});
    const [heir, other] = family.liveHeirsOf(ended.id);
    if (!heir || other || heir === ended.id) return false;
    this.#places.set(conversation, { agent: agentOf(heir, lineageId), lineageId });
    return true;
  }

  /** Reads the policy again, and says whether other actions are repeatable now. The gate applies the rest of it. */
  async repeatablesChanged(agent: Agent, known: Policy): Promise<boolean> {
    this.#policy = await agent.policy();
    return !sameJson(this.#policy.repeatable, known.repeatable);
  }

  async #open(conversation: string): Promise<Place> {
    const { stemma, agentOf } = this.fleet.patient;
    const { lineageId } = await stemma.openConversation(this.fleet.id, { conversation, labels: { runtime: "mcp" } });
    const place = { agent: agentOf(lineageId, lineageId), lineageId };
    this.#places.set(conversation, place);
    return place;
  }
}
