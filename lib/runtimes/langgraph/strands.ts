// The branches that a person would draw for one run of a graph. Nothing here knows what Stemma has on record.
import { type Due, nodeOf, type Step } from "./step";

/** `key` is the same in every process, and `at` is the checkpoint at which the strand begins. */
type Named = { key: string; name: string; at: string };
export type Fork = { parent: Strand; branches: Branch[] };
export type Branch = Named & { kind: "branch"; fork: Fork; role: string };
/** `order` grows along the run. */
export type Join = Named & { kind: "join"; inputs: Strand[]; order: number };

/** A line of tasks that run as one agent: the one that the run began as, a branch of a fork, or a join of several. */
export type Strand = { kind: "trunk" } | Branch | Join;

export const TRUNK: Strand = { kind: "trunk" };

export type Drawing = {
  /** What each task of the last step runs as, by its id. */
  running: ReadonlyMap<string, Strand>;
  /** All that is still open, joined as at the end of the run. */
  whole: Strand;
  forks: readonly Fork[];
};

/** Draws a run from its first step to its present one. */
export function draw(steps: readonly Step[], endName: string): Drawing {
  const run = new Run();
  steps.forEach((step, index) => run.advance(steps[index - 1], step));
  const at = steps.at(-1)?.id ?? "";
  const whole = run.join(run.open(), { key: `${at} end`, name: endName, at });
  return { running: run.running, forks: run.forks, whole };
}

/** The ways in which a strand goes on. The tool calls of one message are one way, since they run as their caller. */
function waysTo(targets: Due[]): [Due, ...Due[]][] {
  const distinct = [...new Map(targets.map((target) => [target.trigger, target])).values()];
  const [call, ...calls] = distinct.filter(({ tool }) => tool);
  const ways = distinct.filter(({ tool }) => !tool).map((target): [Due] => [target]);
  return call ? [...ways, [call, ...calls]] : ways;
}

function numbered(roles: string[]): string[] {
  const seen = new Map<string, number>();
  return roles.map((role) => {
    seen.set(role, (seen.get(role) ?? 0) + 1);
    return roles.indexOf(role) === roles.lastIndexOf(role) ? role : `${role} ${seen.get(role)}`;
  });
}

class Run {
  readonly running = new Map<string, Strand>();
  readonly forks: Fork[] = [];
  /** By trigger. A strand waits here for a barrier, for a deferred node, or just for the next step. */
  readonly #waiting = new Map<Due["trigger"], Strand[]>();
  #ended: Strand[] = [TRUNK];
  #joins = 0;

  open(): Strand[] {
    return [...this.#ended, ...[...this.#waiting.values()].flat(), ...this.running.values()];
  }

  join(strands: Strand[], named: Named): Strand {
    const [first = TRUNK, ...others] = new Set(strands);
    return others.length === 0 ? first : { ...named, kind: "join", inputs: [first, ...others], order: this.#joins++ };
  }

  advance(previous: Step | undefined, step: Step): void {
    if (previous) this.#finish(previous, step);
    // No task triggered this one, as at the start of a run or after the state was edited. So all that is open did.
    const unexplained = step.tasks.find(({ trigger }) => !this.#waiting.has(trigger));
    if (unexplained) {
      const all = this.join(this.open(), { key: `${step.id} start`, name: unexplained.node, at: step.id });
      this.#waiting.clear();
      this.#ended = [];
      this.#goOn(all, step.tasks, step.id, step.id);
    }
    for (const { id, node, trigger } of step.tasks) {
      this.running.set(id, this.join(this.#waiting.get(trigger) ?? [], { key: id, name: node, at: step.id }));
      this.#waiting.delete(trigger);
    }
  }

  #finish(previous: Step, next: Step): void {
    const sends = next.tasks.filter(({ trigger }) => typeof trigger === "number");
    const onward = new Map<Strand, { key: string; targets: Due[] }>();
    for (const { id, trigger, wrote } of previous.tasks) {
      const strand = this.running.get(id) ?? TRUNK;
      const { key, targets } = onward.get(strand) ?? { key: id, targets: [] };
      // An edit of the state can pass over a task, and then start it again.
      const channels = wrote?.channels ?? (typeof trigger === "string" ? [trigger] : []);
      const edges = channels.toSorted().map((channel) => ({ node: nodeOf(channel), trigger: channel }));
      onward.set(strand, { key, targets: targets.concat(edges, sends.splice(0, wrote?.sends ?? 0)) });
    }
    this.running.clear();
    for (const [strand, { key, targets }] of onward) this.#goOn(strand, targets, key, next.id);
  }

  #goOn(strand: Strand, targets: Due[], key: string, at: string): void {
    const ways = waysTo(targets);
    if (ways.length === 0) this.#ended.push(strand);
    const fork: Fork = { parent: strand, branches: [] };
    if (ways.length > 1) {
      const names = numbered(ways.map(([{ node }]) => node));
      fork.branches = ways.map(([{ node, trigger }], index) => {
        return { kind: "branch", fork, key: `${key} ${trigger}`, role: node, name: names[index] ?? node, at };
      });
      this.forks.push(fork);
    }
    ways.forEach((way, index) => {
      const goingOn = fork.branches[index] ?? strand;
      for (const { trigger } of way) this.#waiting.set(trigger, [...(this.#waiting.get(trigger) ?? []), goingOn]);
    });
  }
}
