import type { Erasable } from "../events/redact";

/** Follows a log from its start, and tells which creditor each promise, act and receipt belongs to. */
export class Creditors {
  private readonly ofPromise = new Map<unknown, string>();
  private readonly ofAct = new Map<unknown, string>();

  of({ type, data }: Erasable): string | undefined {
    const {
      id,
      key,
      creditor,
      for: payee,
      discharges,
      compensates,
      repeatOf,
    } = data as Partial<Record<string, string | null>>;
    if (type === "commitment.made" && creditor) this.ofPromise.set(id, creditor);
    if (type === "commitment.made" || type === "commitment.settled") return this.ofPromise.get(id);

    const paid =
      type === "effect.begun" && (payee ?? this.ofPromise.get(discharges) ?? this.ofAct.get(compensates ?? repeatOf));
    if (paid) this.ofAct.set(key, paid);
    return type.startsWith("effect.") ? this.ofAct.get(key) : undefined;
  }
}
