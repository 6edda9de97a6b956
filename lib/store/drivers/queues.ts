import { MAX_WAIT_MS } from "./driver";

/** First come, first served, with a separate queue for each name. */
export class Queues {
  private readonly lastInLine = new Map<string, Promise<void>>();

  /** Resolves when it is the caller's turn, with the function that ends the turn. */
  async wait(name: string): Promise<() => void> {
    const deadline = Date.now() + MAX_WAIT_MS;
    const ahead = this.lastInLine.get(name);
    let finish = (): void => {};
    const turn = new Promise<void>((resolve) => (finish = resolve));
    this.lastInLine.set(name, turn);
    const leave = (): void => {
      if (this.lastInLine.get(name) === turn) this.lastInLine.delete(name);
      finish();
    };

    await ahead;
    if (Date.now() <= deadline) return leave;
    leave();
    throw Object.assign(new Error("Waited too long for the writes ahead."), { code: "ETIMEDOUT" });
  }
}
