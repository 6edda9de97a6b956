import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import type { AlertCode } from "@/lib/contract/recording/observations";
import type { Step } from "./format";

type StepOf<T extends Step["type"]> = Omit<Extract<Step, { type: T }>, "type">;
type At = string | undefined;

/** The effects that the agent remembers, newest first. */
type Memory = { key: string; act: string; count: number; earlier: Memory } | null;

/** A point in the conversation that a rewind can return to. */
export type Position = { readonly checkpoint: string | undefined; readonly memory: Memory };

export const START: Position = { checkpoint: undefined, memory: null };

/**
 * Collects one session's steps in order, and applies the rules that all formats share: how a todo list changes, and
 * what deserves an alert. Texts must already be excerpts, except those of todos.
 */
export class SessionLog {
  readonly steps: Step[] = [];
  position: Position = START;
  /** Whether the session has kept a todo list at all. */
  dutiesRecorded = false;

  private compactions = 0;
  private needsLandmark = true;
  /** The open items of the list, by their text. */
  private readonly listed = new Map<string, string>();
  private listMayBeForgotten = false;
  private readonly forgottenActs = new Set<string>();

  /** Call it for each of the model's replies, if their ids are universally unique and survive copying. */
  reply(key: string, at: At): void {
    if (this.needsLandmark) this.steps.push({ type: "landmark", key, at });
    this.needsLandmark = false;
  }

  effect(effect: StepOf<"effect">): void {
    this.steps.push({ type: "effect", ...effect });
    if (effect.outcome === "refused") return;
    const act = `${effect.action} ${effect.target}`;
    if (this.forgottenActs.delete(act)) this.alert("effect-repeated", effect.key, effect.at);
    const { checkpoint, memory } = this.position;
    this.position = { checkpoint, memory: { key: effect.key, act, count: (memory?.count ?? 0) + 1, earlier: memory } };
  }

  /** Replaces the whole list. `key` is that of the call that wrote it. */
  todoList(key: string, at: At, items: { text: string; completed: boolean }[]): void {
    this.dutiesRecorded = true;
    const next = new Map(items.map(({ text, completed }) => [excerpt(text), completed]));
    for (const [text, todoKey] of this.listed) {
      if (next.get(text) === false) continue;
      this.listed.delete(text);
      this.todo({ key: todoKey, at, text, status: next.has(text) ? "completed" : "dropped" });
      if (!next.has(text) && this.listMayBeForgotten) this.alert("todo-lost", todoKey, at);
    }
    for (const [text, completed] of next) {
      if (completed || !text || this.listed.has(text)) continue;
      const todoKey = keyOf(key, text);
      this.listed.set(text, todoKey);
      this.todo({ key: todoKey, at, text, status: "open" });
    }
    this.listMayBeForgotten = false;
  }

  /** For a source that opens and closes its todos one at a time. */
  todo(todo: StepOf<"todo">): void {
    this.dutiesRecorded = true;
    this.steps.push({ type: "todo", ...todo });
  }

  compaction(compaction: Omit<StepOf<"compaction">, "ordinal"> & { key: string }): void {
    this.steps.push({ type: "compaction", ordinal: ++this.compactions, ...compaction });
    this.begin(compaction.key, this.position.memory);
  }

  /** `to` is what `position` was at the point that the conversation went back to. */
  rewind(to: Position, rewind: Omit<StepOf<"rewind">, "checkpoint">): void {
    this.steps.push({ type: "rewind", checkpoint: to.checkpoint, ...rewind });
    for (const { key, act } of forgotten(this.position.memory, to.memory)) {
      this.forgottenActs.add(act);
      this.alert("effect-survived-rewind", key, rewind.at);
    }
    this.begin(rewind.key, to.memory);
  }

  end(reason: string, at: At, returned?: boolean): void {
    this.steps.push({ type: "end", reason, at, returned });
  }

  private begin(checkpoint: string, memory: Memory): void {
    this.position = { checkpoint, memory };
    this.needsLandmark = true;
    this.listMayBeForgotten = true;
  }

  private alert(code: AlertCode, key: string, at: At): void {
    this.steps.push({ type: "alert", code, key, at });
  }
}

/** What `before` holds and `after` does not, oldest first. */
function forgotten(before: Memory, after: Memory): NonNullable<Memory>[] {
  const lost: NonNullable<Memory>[] = [];
  while (before && before !== after) {
    if (after && after.count > before.count) {
      after = after.earlier;
    } else {
      lost.push(before);
      before = before.earlier;
    }
  }
  return lost.reverse();
}
