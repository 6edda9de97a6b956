import { MAX_WAIT_MS, timedOut } from "./driver";

/** First come, first served, with a separate queue for each name. */
export class Queues {
  /** Each turn resolves with the time at which the latest lengthy turn up to it ended. */
  private readonly lastInLine = new Map<string, Promise<number>>();

  /** Resolves when it is the caller's turn, with the function that ends the turn. Waiting for a lengthy one has no limit. */
  async wait(name: string, lengthy = false): Promise<() => void> {
    const arrived = Date.now();
    const ahead = this.lastInLine.get(name);
    let finish: (excusedUntil: number) => void = () => {};
    const turn = new Promise<number>((resolve) => (finish = resolve));
    this.lastInLine.set(name, turn);

    const excusedUntil = ahead ? await ahead : 0;
    const leave = (): void => {
      if (this.lastInLine.get(name) === turn) this.lastInLine.delete(name);
      finish(lengthy ? Date.now() : excusedUntil);
    };
    if (Date.now() <= Math.max(arrived, excusedUntil) + MAX_WAIT_MS) return leave;
    leave();
    throw timedOut("Waited too long for the writes ahead.");
  }
}
