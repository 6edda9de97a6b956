// Finds the incarnation that a strand runs as, and records on the way the forks, merges and resets that this needs.
import type { Child, Conversation } from "../conversation";
import { meetingAt } from "./joins";
import type { TimeTravel } from "./runs";
import type { Branch, Drawing, Join, Strand } from "./strands";

/** One run of one graph: the thread's own, or one that a task of the run around it started. */
export type GraphRun = {
  drawing: Drawing;
  /** Its present checkpoint. */
  at: string;
  digestsAt(checkpointId: string): Child["digests"];
  /** Only the thread's own graph has these. */
  replays: TimeTravel[];
  /** The strand that started it. With `delegate`, it runs inside a tool call. */
  within?: { run: GraphRun; strand: Strand; delegate?: Pick<Child, "key" | "name"> };
};

export class Casting {
  constructor(private readonly conversation: Conversation) {}

  async incarnationOf(run: GraphRun, strand: Strand): Promise<string> {
    if (strand.kind === "trunk") return this.#trunkOf(run);
    if (!this.conversation.has(strand.key)) {
      if (strand.kind === "join") return this.#merge(run, strand);
      await this.#fork(run, strand);
    }
    return this.conversation.gather(this.conversation.idOf(strand.key), run.digestsAt(run.at));
  }

  hasForked({ drawing }: GraphRun): boolean {
    return drawing.forks.some(({ branches: [first] }) => first && this.conversation.has(first.key));
  }

  /** Merges what a run has left open, and retires it if it was a delegate. It forks nothing. */
  async close(run: GraphRun): Promise<void> {
    const { conversation } = this;
    const { drawing, within } = run;
    if (!within || this.hasForked(run)) {
      await conversation.withdrawLeftBehind([await this.incarnationOf(run, drawing.whole)]);
    }
    const delegate = within?.delegate && conversation.delegateAt(within.delegate.key);
    if (delegate && "id" in delegate) await conversation.retire(delegate.id, run.digestsAt(run.at));
  }

  async #trunkOf(run: GraphRun): Promise<string> {
    const { conversation } = this;
    const { within, at } = run;
    const digests = run.digestsAt(at);
    if (!within) {
      let standing = await conversation.gather(conversation.root, digests);
      for (const { id, from } of run.replays) {
        const child = { key: `reset ${id}`, digests: run.digestsAt(from) };
        standing = await conversation.replace(standing, child, { type: "reset", checkpointRef: from });
      }
      return standing;
    }
    if (!within.delegate) return this.incarnationOf(within.run, within.strand);
    const delegate = conversation.delegateAt(within.delegate.key);
    if ("id" in delegate) return conversation.gather(delegate.id, digests);
    const caller = await this.incarnationOf(within.run, within.strand);
    return conversation.delegate(caller, { ...within.delegate, ...delegate, digests });
  }

  async #fork(run: GraphRun, { fork, at }: Branch): Promise<void> {
    const parent = await this.incarnationOf(run, fork.parent);
    await this.conversation.fork(parent, fork.branches, run.digestsAt(at));
  }

  async #merge(run: GraphRun, join: Join): Promise<string> {
    const parents: string[] = [];
    for (const strand of meetingAt(join, ({ key }) => this.conversation.has(key))) {
      parents.push(await this.incarnationOf(run, strand));
    }
    return this.conversation.merge(parents, { key: join.key, name: join.name, digests: run.digestsAt(join.at) });
  }
}
