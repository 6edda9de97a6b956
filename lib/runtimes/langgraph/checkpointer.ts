import type { BaseCheckpointSaver, Checkpoint, CheckpointTuple } from "@langchain/langgraph";
import QuickLRU from "quick-lru";
import type { FleetClient } from "../fleet-client";
import { GraphRuns } from "./graph-runs";
import { type Config, threadIdOf } from "./place";
import { dueAt, START } from "./step";
import { Thread } from "./thread";

type Saving = Pick<BaseCheckpointSaver, "getTuple" | "put" | "putWrites" | "deleteThread">;

const THREADS_KEPT = 1000;

const namespaceOf = ({ configurable }: Config): string => String(configurable?.checkpoint_ns ?? "");

/** Watches a saver. It changes nothing that goes in or comes out, and each checkpoint is saved before Stemma hears of it. */
export class SaverWatch implements Saving {
  readonly #threads = new QuickLRU<string, Thread>({ maxSize: THREADS_KEPT });
  readonly #underWay = new Map<Promise<unknown>, Config>();

  constructor(
    private readonly saver: BaseCheckpointSaver,
    private readonly fleet: FleetClient,
  ) {}

  thread(id: string): Thread {
    let thread = this.#threads.get(id);
    if (!thread) {
      const runs = new GraphRuns(id, this.saver, (threadId, ns) => this.#savesUnderWay(threadId, ns));
      this.#threads.set(id, (thread = new Thread(id, runs, this.fleet)));
    }
    return thread;
  }

  async getTuple(config: Config): Promise<CheckpointTuple | undefined> {
    const threadId = threadIdOf(config);
    const tuple = await this.saver.getTuple(config);
    if (!tuple || namespaceOf(config)) return tuple;
    // A run from here resumes, abandons or goes back on another, which may have been another process's.
    const isPlainEnd = tuple.metadata?.source === "loop" && dueAt(tuple.checkpoint).length === 0;
    if (!isPlainEnd || config.configurable?.checkpoint_id) this.thread(threadId).behind = true;
    return tuple;
  }

  put(...args: Parameters<Saving["put"]>): ReturnType<Saving["put"]> {
    const [config, checkpoint, { source }] = args;
    const saving = this.#track(config, this.saver.put(...args));
    const thread = this.#threads.peek(String(config.configurable?.thread_id));
    if (!thread?.behind) return saving;
    return saving.then(async (saved) => {
      await this.#afterSaving(thread, config, checkpoint, source);
      return saved;
    });
  }

  putWrites(...args: Parameters<Saving["putWrites"]>): Promise<void> {
    return this.#track(args[0], this.saver.putWrites(...args));
  }

  deleteThread(threadId: string): Promise<void> {
    this.#threads.delete(threadId);
    return this.saver.deleteThread(threadId);
  }

  async #afterSaving(thread: Thread, config: Config, checkpoint: Checkpoint, source: string): Promise<void> {
    const level = { ns: namespaceOf(config), checkpointId: checkpoint.id };
    const due = dueAt(checkpoint);
    if (source === "loop" && due.length === 0) {
      const caughtUp = await thread.catchUp(config, level);
      if (caughtUp && !level.ns) thread.behind = false;
    } else if (!level.ns && due.some(({ node }) => node === START)) {
      // Not awaited: the run's later checkpoints are chained to this one.
      void thread.catchUp(config, level);
    }
  }

  #track<Result>(config: Config, saving: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#underWay.delete(saving);
    this.#underWay.set(saving, config);
    saving.then(forget, forget);
    return saving;
  }

  async #savesUnderWay(threadId: string, ns: string): Promise<boolean> {
    const isHere = (config: Config): boolean =>
      String(config.configurable?.thread_id) === threadId && namespaceOf(config) === ns;
    const saves = [...this.#underWay].filter(([, config]) => isHere(config)).map(([saving]) => saving);
    await Promise.all(saves);
    return saves.length > 0;
  }
}

const WATCHED = new Set<PropertyKey>(["getTuple", "put", "putWrites", "deleteThread"] satisfies (keyof Saving)[]);

/** The saver with all its own methods, such as `setup()`, and with the watch in front of those that it has. */
export function watched<S extends object>(saver: S, watch: SaverWatch): S {
  const methods = new Map<PropertyKey, unknown>();
  return new Proxy(saver, {
    get(_saver, name) {
      const owner: object = WATCHED.has(name) ? watch : saver;
      const value: unknown = Reflect.get(owner, name);
      if (typeof value !== "function" || name === "constructor") return value;
      if (!methods.has(name)) methods.set(name, value.bind(owner));
      return methods.get(name);
    },
  });
}
