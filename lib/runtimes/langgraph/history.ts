import { setImmediate as nextTurn } from "node:timers/promises";
import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import { startsRun } from "./runs";
import { type Step, stepOf } from "./step";

export type Saver = Pick<BaseCheckpointSaver, "getTuple" | "list" | "serde">;

/** Resolves once the saves now under way in a namespace are over, and says whether there were any. */
export type SavesUnderWay = (threadId: string, ns: string) => Promise<boolean>;

/** How many checkpoints before the present run are searched for a replay that Stemma has not heard of. */
export const LOOK_BACK = 100;

const LARGEST_PAGE = 64;

/** The recent steps of one namespace of a thread. They are read from the saver, so any process finds the same. */
export class History {
  #steps: Step[] = [];

  constructor(
    private readonly saver: Saver,
    private readonly savesUnderWay: SavesUnderWay,
    private readonly address: { thread_id: string; checkpoint_ns: string },
  ) {}

  checkpoint(id: string): Promise<CheckpointTuple | undefined> {
    return this.saver.getTuple({ configurable: { ...this.address, checkpoint_id: id } });
  }

  /** The steps that end with this checkpoint's. There are none if it is not saved, as under `durability: "exit"`. */
  async upTo(id: string): Promise<readonly Step[]> {
    const known = this.#steps.findLastIndex((step) => step.id === id);
    if (known >= 0) return this.#steps.slice(0, known + 1);
    const saved = await this.#onceSaved(id);
    if (!saved) return [];

    const ns = this.address.checkpoint_ns;
    const lookBack = ns ? 0 : LOOK_BACK;
    let later = stepOf(saved, ns);
    const read = [later];
    let earlier: Step[] = [];
    let enough = Infinity;
    for await (const tuple of this.#before(id)) {
      // The newest known step is read again, since its tasks had not finished then.
      const step = stepOf(tuple, ns);
      if (startsRun(later, step)) enough = Math.min(enough, read.length + lookBack);
      if (read.length >= enough) break;
      read.push((later = step));
      if (step.id !== this.#steps.at(-1)?.id) continue;
      earlier = this.#steps.slice(0, -1);
      break;
    }
    const steps = [...earlier, ...read.reverse()];
    const start = steps.findLastIndex((step, index) => startsRun(step, steps[index - 1]));
    this.#steps = steps.slice(Math.max(0, start - lookBack));
    return steps;
  }

  /** A task can start before its checkpoint is saved. Saves are chained, so the next starts in the turn that one ends. */
  async #onceSaved(id: string): Promise<CheckpointTuple | undefined> {
    for (;;) {
      await nextTurn();
      const wereAny = await this.savesUnderWay(this.address.thread_id, this.address.checkpoint_ns);
      const saved = await this.checkpoint(id);
      if (saved || !wereAny) return saved;
    }
  }

  /** Newest first, in growing pages: most often only one is needed, and each holds the whole state. */
  async *#before(id: string): AsyncGenerator<CheckpointTuple> {
    for (let limit = 1, oldest = id; ; limit = Math.min(limit * 4, LARGEST_PAGE)) {
      const before = { configurable: { ...this.address, checkpoint_id: oldest } };
      const page = [];
      for await (const tuple of this.saver.list({ configurable: this.address }, { before, limit })) page.push(tuple);
      yield* page;
      const last = page[limit - 1];
      if (!last) return;
      oldest = last.checkpoint.id;
    }
  }
}
