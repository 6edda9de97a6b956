import type { Erasable } from "../events/redact";
import type { Json } from "../schema/primitives";

/** A promise with the acts that keep it, or an act with those that repeat or undo it. `since` is the event that began it. */
export type Matter = { since: number; creditor: string | undefined };

/** Follows a log from its start, and tells which matter each promise, act and receipt belongs to. */
export class Matters {
  private readonly ofPromise = new Map<unknown, Matter>();
  private readonly ofAct = new Map<unknown, Matter>();

  private readonly ofReview = new Map<unknown, Matter | undefined>();

  of({ seq, type, data }: Erasable): Matter | undefined {
    const { act, id: reviewId } = data as { act?: Json; id?: string };
    if (type === "review.opened" && act) this.ofReview.set(reviewId, this.of({ seq, type: "effect.begun", data: act }));
    if (type.startsWith("review.") || type === "denial.lifted") return this.ofReview.get(reviewId);

    const {
      id,
      key,
      creditor,
      for: payee,
      discharges,
      compensates,
      repeatOf,
    } = data as Partial<Record<string, string | null>>;
    if (type === "commitment.made") this.ofPromise.set(id, { since: seq, creditor: creditor ?? undefined });
    if (type === "commitment.made" || type === "commitment.settled") return this.ofPromise.get(id);
    if (type === "effect.begun") {
      const earlier = this.ofPromise.get(discharges) ?? this.ofAct.get(compensates ?? repeatOf) ?? this.ofAct.get(key);
      this.ofAct.set(key, { since: earlier?.since ?? seq, creditor: payee ?? earlier?.creditor });
    }
    return type.startsWith("effect.") ? this.ofAct.get(key) : undefined;
  }
}
