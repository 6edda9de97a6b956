import type { EffectState } from "../api/schemas/connect";
import type { AnswerTo } from "../contract/schema/command-answers";
import type { Command } from "../contract/schema/commands";
import type { Effect } from "../contract/schema/manifest";
import type { Json } from "../contract/schema/primitives";
import type { Readback, ReadbackResult } from "./effect-types";
import { isStemmaError } from "./errors";
import type { CallOptions } from "./options";
import { backoff, sleep } from "./sleep";

/** What the gate's side of the client needs from an agent. */
export type GateAccess = {
  send<C extends Command>(command: C, options?: CallOptions): Promise<AnswerTo<C["type"]>>;
  effectState(key: string, options?: CallOptions): Promise<EffectState>;
};

/** Anything but a clear answer is an error, since taking a forgotten `return` for "absent" would pay twice. */
export async function ask<Receipt>(readback: Readback<Receipt>, effect: Effect): Promise<ReadbackResult<Receipt>> {
  const result = await readback(effect);
  if (result?.outcome === "happened" || result?.outcome === "absent") return result;
  throw new TypeError(`readback must return { outcome: "happened", receipt } or { outcome: "absent" }.`);
}

export async function report(
  agent: GateAccess,
  { key, attempt }: Pick<Effect, "key" | "attempt">,
  result: ReadbackResult<unknown>,
): Promise<void> {
  const { outcome } = result;
  const evidence = result.evidence?.trim() || `The agent's readback found ${outcome === "absent" ? "nothing" : "it"}.`;
  const receipt = outcome === "happened" ? (result.receipt as Json) : undefined;
  try {
    await agent.send({ type: "effect.readback", key, attempt, outcome, evidence, receipt });
  } catch (error) {
    // Someone else has settled the attempt meanwhile, and the gate will say how.
    if (!isStemmaError(error, "stale-attempt", "effect-confirmed")) throw error;
  }
}

/**
 * Returns once this attempt is no longer in doubt. "Absent" counts only if it was seen after the lease had ended, by
 * the server's clock: until then the call may be under way, even in another process with this very credential.
 */
export async function settle(
  agent: GateAccess,
  effect: Effect,
  readback: Readback<unknown>,
  { signal }: CallOptions,
): Promise<void> {
  for (let round = 0; ; round++) {
    const { effect: now, leaseRemainingMs } = await agent.effectState(effect.key, { signal });
    if (now.status !== "unconfirmed" || now.attempt !== effect.attempt) return;
    if (round === 0 || leaseRemainingMs === 0) {
      const result = await ask(readback, now);
      if (result.outcome === "happened" || leaseRemainingMs === 0) return report(agent, now, result);
    }
    await sleep(Math.min(leaseRemainingMs, backoff(round, 100, 2000)), signal);
  }
}
