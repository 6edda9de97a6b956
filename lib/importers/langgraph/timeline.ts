import type { Step } from "../format";
import { type Position, SessionLog, START } from "../session-log";
import { isUuid } from "../sessions/session-id";
import type { Checkpoint } from "./checkpoint";
import { type Answer, keyOfCall } from "./conversation";
import { actOfCall, type SignedAct } from "./message";

export type Timeline = {
  steps: Step[];
  /** How many steps there were once each checkpoint had passed. */
  stepsUpTo: Map<string, number>;
  dutiesRecorded: boolean;
  /** Calls in the newest checkpoint that wait their turn. */
  waiting: number;
};

/** What a graph shares with the graphs around it, inside it, and before it. */
export type Surroundings = {
  isCopied(checkpoint: Checkpoint): boolean;
  /** The namespace in which a tool message first appeared. Messages pass into subgraphs and back out. */
  namespaceOf(answerKey: string): string | undefined;
  outerTodos: ReadonlySet<string>;
  /** The actions whose calls go through Stemma's gate. They are on record, and a replay of one does nothing. */
  gated: ReadonlySet<string>;
};

/** Plays the checkpoints of one namespace, which are in order. */
export function timelineOf(checkpoints: Checkpoint[], around: Surroundings): Timeline {
  const player = new Player(around);
  const parents = new Set(checkpoints.map(({ parent }) => parent));
  const stepsUpTo = new Map<string, number>();
  const { log } = player;
  let waiting = 0;
  for (const checkpoint of checkpoints) {
    const before = log.steps.length;
    player.play(checkpoint);
    if (checkpoint === checkpoints.at(-1) && !checkpoint.failed) waiting = player.pause(checkpoint);
    else if (!parents.has(checkpoint.id)) player.abandon(checkpoint);
    if (around.isCopied(checkpoint)) log.steps.length = before;
    stepsUpTo.set(checkpoint.id, log.steps.length);
  }
  return { steps: log.steps, stepsUpTo, dutiesRecorded: log.dutiesRecorded, waiting };
}

class Player {
  readonly log = new SessionLog();
  /** Where things stood after each checkpoint, and after each tool message. */
  private readonly positions = new Map<string | undefined, Position>();
  private readonly everListed = new Set<string>();
  /** The target as it was first worded, for each signature. */
  private readonly targets = new Map<string, string>();
  private readonly declined = new Map<string | undefined, string[]>();
  private open = new Set<string>();
  private head: Checkpoint | undefined;

  constructor(private readonly around: Surroundings) {}

  play(checkpoint: Checkpoint): void {
    const { id, at, namespace } = checkpoint;
    this.rewindFor(checkpoint);
    if (!namespace && isUuid(id)) this.log.reply(id, at);
    this.effects(checkpoint, checkpoint.answers);
    this.declined.set(id, checkpoint.declined);
    this.todos(checkpoint);
    this.positions.set(id, this.log.position);
    this.head = checkpoint;
  }

  /** The newest checkpoint's calls may be waiting for approval, and their answers will come under other keys. */
  pause(checkpoint: Checkpoint): number {
    const finished = checkpoint.finished?.filter(({ hasId }) => hasId) ?? [];
    this.effects(checkpoint, finished);
    const answered = new Set(finished.map(({ callId }) => callId));
    return this.unanswered(checkpoint).filter(({ callId }) => !answered.has(callId)).length;
  }

  /** Its step failed or was left, though some of the calls that it sent off side by side may have finished. */
  abandon(checkpoint: Checkpoint): void {
    const finished = new Map(checkpoint.finished?.map((answer) => [answer.callId, answer]));
    for (const call of this.unanswered(checkpoint)) {
      const { outcome = "unknown", receipt } = finished.get(call.callId) ?? {};
      this.log.effect({
        key: call.key,
        at: checkpoint.at,
        action: call.action,
        target: this.targetOf(call),
        outcome,
        receipt,
      });
    }
  }

  private unanswered({ open }: Checkpoint): (SignedAct & { key: string; callId: string })[] {
    return open.flatMap((call) => {
      const act = actOfCall(call);
      return act && !this.around.gated.has(act.action) ? { ...act, key: keyOfCall(call), callId: call.id } : [];
    });
  }

  /** A repeat is found by its target, so the same arguments in another order must give the same one. */
  private targetOf({ signature, target }: SignedAct): string {
    if (!this.targets.has(signature)) this.targets.set(signature, target);
    return this.targets.get(signature) ?? target;
  }

  private rewindFor({ id, parent, at, answers }: Checkpoint): void {
    const { head, positions } = this;
    if (!head || !parent || parent === head.id) return;
    const known = positions.get(parent);
    // Ids grow with time, so a missing parent that is newer than the head is only a gap between two exports.
    if (!known && parent > head.id) return;
    const remembered = answers.map(({ key }) => positions.get(key)).findLast(Boolean);
    const rewind = { key: id, at, checkpointRef: `Checkpoint ${parent}`, inferred: known ? undefined : true };
    this.log.rewind(known ?? remembered ?? START, rewind);
  }

  private effects({ parent, namespace, at }: Checkpoint, answers: Answer[]): void {
    const { log, positions, around } = this;
    const declined = new Set(this.declined.get(parent));
    for (const answer of answers) {
      const { key, action, receipt } = answer;
      if (positions.has(key) || around.gated.has(action)) continue;
      const before = log.steps.length;
      const outcome = declined.has(answer.callId) ? "refused" : answer.outcome;
      log.effect({ key, at, action, target: this.targetOf(answer), receipt, outcome });
      // It is another namespace's effect, but a rewind here still forgets it.
      if (around.namespaceOf(key) !== namespace) log.steps.splice(before, 1);
      positions.set(key, log.position);
    }
  }

  private todos({ id, at, namespace, todos }: Checkpoint): void {
    const items = (todos ?? []).filter(({ text }) => !this.around.outerTodos.has(text));
    const keepsList = namespace ? items.length > 0 : todos !== undefined;
    if (!keepsList && this.open.size === 0) return;
    const open = new Set(items.filter(({ completed }) => !completed).map(({ text }) => text));
    const reopens = [...open].some((text) => this.everListed.has(text) && !this.open.has(text));
    // Exports of one thread start at different checkpoints, so a todo's key cannot depend on where it is first seen.
    this.log.todoList(reopens ? id : namespace, at, items);
    for (const text of open) this.everListed.add(text);
    this.open = open;
  }
}
