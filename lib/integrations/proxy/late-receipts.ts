import type { Agent, Attempt, Json } from "@/lib/client";
import { isOutage } from "@/lib/client/errors";
import { recordReceipt } from "@/lib/client/gate";
import { messageOf, say } from "./messages";

type Owed = Pick<Attempt, "key" | "attempt"> & { agent: Agent; receipt: Json };

const RETRY_MS = 5000;

/** Receipts that Stemma could not be given. Their hosts have had their results, so no call of theirs will bring them. */
export class LateReceipts {
  readonly #owed = new Set<Owed>();
  #retry: NodeJS.Timeout | undefined;

  keep(owed: Owed): void {
    say(`The receipt of '${owed.key}' did not reach Stemma. The proxy keeps trying while it runs.`);
    this.#owed.add(owed);
    this.#retryLater();
  }

  /** It stops at the first that Stemma is still away for. */
  async handIn(): Promise<void> {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    for (const owed of this.#owed) {
      try {
        await recordReceipt(owed.agent, owed, owed.receipt);
      } catch (error) {
        if (isOutage(error)) return this.#retryLater();
        say(`Stemma refused the receipt of '${owed.key}', so it stays in doubt. ${messageOf(error)}`);
      }
      this.#owed.delete(owed);
    }
  }

  #retryLater(): void {
    this.#retry ??= setTimeout(() => void this.handIn(), RETRY_MS).unref();
  }
}
