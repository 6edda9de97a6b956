import QuickLRU from "quick-lru";
import type { GraphRun } from "./casting";
import { contentDigestOf } from "./digests";
import { History, type Saver, type SavesUnderWay } from "./history";
import type { Config, Level } from "./place";
import { lastRun, replaysIn } from "./runs";
import { dueAt, messagesOf, type Step, type Task } from "./step";
import { draw, type Drawing, type Strand } from "./strands";

/** Where a task or the end of a run is: the innermost run, and the strand within it. */
export type Position = { run: GraphRun; strand: Strand; outermost: GraphRun; saved: boolean };

const NAMESPACES_KEPT = 50;

/** Reads the runs of one thread from its saver. */
export class GraphRuns {
  readonly #histories = new QuickLRU<string, History>({ maxSize: NAMESPACES_KEPT });
  /** All the tasks of a step share one. */
  readonly #drawings = new WeakMap<Step, Drawing>();

  constructor(
    private readonly threadId: string,
    private readonly saver: Saver,
    private readonly savesUnderWay: SavesUnderWay,
  ) {}

  async positionOf(levels: Level[], configDigest: string): Promise<Position> {
    let within: GraphRun["within"];
    let position: Position | undefined;
    for (const [depth, level] of levels.entries()) {
      const history = this.#historyOf(level.ns);
      const steps = await history.upTo(level.checkpointId);
      const step = steps.at(-1);
      const run: GraphRun = {
        drawing: this.#drawingOf(steps, within ? (levels[depth - 1]?.task?.node ?? "") : this.threadId),
        at: level.checkpointId,
        replays: within ? [] : replaysIn(steps),
        within,
        digestsAt: (id) => async () => {
          const tuple = await history.checkpoint(id);
          return { contentDigest: tuple && (await contentDigestOf(tuple.checkpoint, this.saver)), configDigest };
        },
      };
      const task = step && taskAt(level, step);
      const strand = (task && run.drawing.running.get(task.id)) ?? run.drawing.whole;
      position = { run, strand, outermost: position?.outermost ?? run, saved: position?.saved ?? step !== undefined };
      const name = task && toolRunBy(task, step);
      within = { run, strand, delegate: name ? { key: `${task.id} ${levels[depth + 1]?.ns}`, name } : undefined };
    }
    if (position) return position;
    throw new TypeError("Stemma needs the config of a running node or tool. Pass on the one that LangGraph gave it.");
  }

  /** Where the subgraph stands that a resumed task had started and not finished. */
  async pausedSubgraphOf({ configurable = {} }: Config): Promise<Level | undefined> {
    if (!configurable.__pregel_resuming) return undefined;
    const ns = String(configurable.checkpoint_ns);
    const latest = await this.saver.getTuple({ configurable: { thread_id: this.threadId, checkpoint_ns: ns } });
    const [first] = latest ? dueAt(latest.checkpoint) : [];
    return latest && first && { ns, checkpointId: latest.checkpoint.id, task: { node: first.node, id: undefined } };
  }

  /** The id of the thread's first message. It tells this thread from another program's with the same id. */
  async openingAt(checkpointId: string): Promise<string | undefined> {
    const tuple = await this.#historyOf("").checkpoint(checkpointId);
    return tuple && messagesOf(tuple.checkpoint)[0]?.id;
  }

  #historyOf(ns: string): History {
    const history =
      this.#histories.get(ns) ??
      new History(this.saver, this.savesUnderWay, { thread_id: this.threadId, checkpoint_ns: ns });
    this.#histories.set(ns, history);
    return history;
  }

  #drawingOf(steps: readonly Step[], endName: string): Drawing {
    const step = steps.at(-1);
    const drawing = (step && this.#drawings.get(step)) ?? draw(lastRun(steps), endName);
    if (step) this.#drawings.set(step, drawing);
    return drawing;
  }
}

/** A task that the checkpoint does not list, as one that a `Command` sent to the graph starts, runs as the first. */
function taskAt({ task }: Level, { tasks }: Step): Task | undefined {
  if (!task) return undefined;
  const { id, node } = task;
  return tasks.find((one) => (id ? one.id === id : one.node === node)) ?? tasks[0];
}

/** LangGraph does not say that a graph runs inside a tool. It does if its task is the one that answers tool calls. */
function toolRunBy({ tool, node }: Task, { toolsAsked }: Step): string | undefined {
  return tool ?? (new Set(toolsAsked).size > 1 ? node : toolsAsked[0]);
}
