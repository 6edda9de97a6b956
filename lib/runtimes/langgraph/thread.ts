import type { Agent } from "../../client";
import { Conversation, type Setting } from "../conversation";
import { Family } from "../family";
import type { FleetClient } from "../fleet-client";
import { Held } from "../held";
import { oneAtATime } from "../one-at-a-time";
import { THREAD_LABEL, threadLabelOf } from "../traces";
import { Casting } from "./casting";
import { configDigestOf } from "./digests";
import type { GraphRuns, Position } from "./graph-runs";
import { type Config, type Level, levelsAround } from "./place";

/** A summary that has taken the place of a conversation's earlier messages. */
export type Summary = { key: string; text: string };

const RUNTIME = "langgraph";

/** How long the end of a run waits for a lease to run out, so that an act in doubt can be read back. */
const PATIENCE_MS = 5000;

const UNSAVED = `A task ran before its checkpoint was saved, as under durability: "exit". Acts are gated, but such a run shows no parallel branches, so their promises are not compared. Use "async" or "sync" to have them.`;

/** One thread and its conversation. All that it holds is a copy of what the saver or Stemma has. */
export class Thread {
  /** Whether the lineage may lack something that the saver has. Until then, checkpoints cost Stemma nothing. */
  behind = false;
  #family: Family | undefined;
  readonly #inTurn = oneAtATime();

  constructor(
    private readonly id: string,
    private readonly runs: GraphRuns,
    private readonly fleet: FleetClient,
  ) {}

  /** The agent that a task runs as. It throws `Held` while a review stands in the way. */
  agentAt(config: Config, summary?: Summary): Promise<Agent> {
    const { signal } = config;
    this.behind = true;
    return this.#inTurn(async () => {
      signal?.throwIfAborted();
      const levels = levelsAround(config);
      const position = await this.#positionOf(levels, config);
      const subgraph = await this.runs.pausedSubgraphOf(config);
      const inside = subgraph && (await this.#positionOf([...levels, subgraph], config));
      if (!position.saved) this.fleet.warnOnce(UNSAVED);
      const family = (this.#family ??= await this.#open(position, config));
      return this.#record(family, position, { ...this.fleet.patient, signal }, async (conversation) => {
        const casting = new Casting(conversation);
        // A resumed node starts again from its top. If it asks there, its subgraph's branches must not be merged early.
        const isForkedInside = inside && !inside.run.within?.delegate && casting.hasForked(inside.run);
        const { run, strand } = isForkedInside ? inside : position;
        let id = await casting.incarnationOf(run, strand);
        if (summary) {
          const child = { key: `handoff ${summary.key}`, digests: run.digestsAt(run.at) };
          id = await conversation.replace(id, child, { type: "handoff", document: { scope_state: summary.text } });
        }
        await conversation.withdrawLeftBehind([id]);
        return conversation.agent(id);
      });
    });
  }

  /** Records what has ended by this checkpoint. It never fails: whatever is missed is recorded at the next need. */
  async catchUp(config: Config, level: Level): Promise<boolean> {
    try {
      await this.#inTurn(async () => {
        const position = await this.#positionOf([...levelsAround(config), level], config);
        const { drawing, within } = position.run;
        if (within && !within.delegate && drawing.forks.length === 0) return;
        const family = (this.#family ??= await this.#find());
        const setting = { ...this.fleet.hasty, patience: AbortSignal.timeout(PATIENCE_MS) };
        if (family) await this.#record(family, position, setting, (found) => new Casting(found).close(position.run));
      });
      return true;
    } catch (error) {
      if (error instanceof Held) return true;
      this.fleet.warnOfDelay("A checkpoint is saved", error);
      return false;
    }
  }

  #positionOf(levels: Level[], config: Config): Promise<Position> {
    return this.runs.positionOf(levels, configDigestOf(this.fleet.config, config));
  }

  async #open({ outermost }: Position, { signal }: Config): Promise<Family> {
    const { at } = outermost;
    const labels = { runtime: RUNTIME, [THREAD_LABEL]: threadLabelOf(this.id, await this.runs.openingAt(at)) };
    const fields = { conversation: this.id, labels, ...(await outermost.digestsAt(at)()) };
    const { lineageId } = await this.fleet.patient.stemma.openConversation(this.fleet.id, fields, { signal });
    return new Family(lineageId);
  }

  /** A thread that has never needed Stemma has no conversation, and gets none for ending. */
  async #find(): Promise<Family | undefined> {
    const { value } = await this.fleet.hasty.stemma.lineages({ fleet: this.fleet.id, conversation: this.id }).next();
    return value && new Family(value.id);
  }

  #record<Result>(
    family: Family,
    { outermost }: Position,
    client: Omit<Setting, "labels" | "readbacks">,
    work: (conversation: Conversation) => Promise<Result>,
  ): Promise<Result> {
    const labels = { runtime: RUNTIME, step: outermost.at };
    return Conversation.record(family, { ...client, labels, readbacks: this.fleet.readbacks }, async (conversation) => {
      await conversation.retireLeftBehind(outermost.digestsAt(outermost.at));
      return work(conversation);
    });
  }
}
