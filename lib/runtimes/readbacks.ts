import QuickLRU from "quick-lru";
import type { Agent, CallOptions, Effect, Readback } from "../client";
import { settle } from "../client/readback";
import { keyPrefix } from "./act-key";

/**
 * The readbacks of an app's gated tools. An act in doubt would block a fork or merge and quarantine a reset or
 * handoff, so it is read back first. Only its own tool's readback may speak for it: another would find it absent.
 */
export class Readbacks {
  readonly #byKeyPrefix = new Map<string, Readback<unknown>>();
  /** A key that the app chose does not name its tool, so it is known only to the process that used it. */
  readonly #byKey = new QuickLRU<string, Readback<unknown>>({ maxSize: 10_000 });

  addTool(tool: string, readback: Readback<unknown>): void {
    this.#byKeyPrefix.set(keyPrefix(tool), readback);
  }

  addAct(key: string, readback: Readback<unknown>): void {
    this.#byKey.set(key, readback);
  }

  /** What cannot be settled stays in doubt, and the operation then puts it to a person. */
  async settleDoubtsOf(agent: Agent, options: CallOptions): Promise<void> {
    if (this.#byKeyPrefix.size === 0) return;
    const { effects } = await agent.manifest();
    const doubts = effects.filter(({ status }) => status === "unconfirmed");
    await Promise.allSettled(
      doubts.map((effect) => {
        const readback = this.#readbackOf(effect);
        return readback && settle(agent, effect, readback, options);
      }),
    );
  }

  #readbackOf({ key }: Effect): Readback<unknown> | undefined {
    const prefix = /^(.*:)[0-9a-f]{32}(#[0-9a-f]{32})?$/s.exec(key)?.[1];
    return this.#byKey.get(key) ?? (prefix ? this.#byKeyPrefix.get(prefix) : undefined);
  }
}
