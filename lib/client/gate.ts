import type { Effect } from "../contract/schema/manifest";
import type { Json } from "../contract/schema/primitives";
import type { Act, EffectOptions, EffectSpec } from "./effect-types";
import { isStemmaError, NotPerformed, StemmaError } from "./errors";
import { ask, type GateAccess, report, settle } from "./readback";

const DEFAULT_LEASE_SECONDS = 60;
/** How often one call asks the gate. It acts at most once. */
const MOST_ROUNDS = 4;

type Actor = GateAccess & {
  id: string;
  waitForApproval(reviewId: string, options: EffectOptions<unknown>): Promise<void>;
};

const attemptId = ({ incarnationId, key, attempt }: Effect): string => `${incarnationId} ${attempt} ${key}`;

/** Takes acts through the gate, for all the agents of one client. */
export class Gate {
  /** The latest call for each key. Calls take turns, so that the second finds the first one's receipt. */
  readonly #turns = new Map<string, Promise<unknown>>();
  /** The receipts that the server could not be given, until a later call hands them in. */
  readonly #unrecorded = new Map<string, unknown>();

  async pass<Receipt>(
    agent: Actor,
    spec: EffectSpec,
    act: Act<Receipt>,
    options: EffectOptions<Receipt>,
  ): Promise<Receipt> {
    if (typeof act !== "function") throw new TypeError("effect(spec, act): act must be a function.");
    const name = `${agent.id} ${spec.key}`;
    const run = (): Promise<Receipt> => this.#run(agent, spec, act, options);
    const turn = this.#turns.get(name)?.then(run, run) ?? run();
    this.#turns.set(name, turn);
    try {
      return await turn;
    } finally {
      if (this.#turns.get(name) === turn) this.#turns.delete(name);
    }
  }

  async #run<Receipt>(
    agent: Actor,
    spec: EffectSpec,
    act: Act<Receipt>,
    options: EffectOptions<Receipt>,
  ): Promise<Receipt> {
    const { leaseSeconds = DEFAULT_LEASE_SECONDS } = spec;
    for (let round = 1; ; round++) {
      const sequence = typeof spec.sequence === "function" ? await spec.sequence() : spec.sequence;
      const begin = { ...spec, type: "effect.begin" as const, params: spec.params as Json, leaseSeconds, sequence };
      // Counted from before the request, so that it never ends later here than on the server.
      const leaseEnd = leaseSeconds === 0 ? Infinity : Date.now() + leaseSeconds * 1000;

      // Sending this again is safe: if a `proceed` was lost on its way here, the next answer is `effect-unconfirmed`.
      const permit = await agent.send(begin, { signal: options.signal }).catch(async (error: unknown) => {
        const reviewId = isStemmaError(error, "approval-required") && error.details.reviewId;
        if (reviewId) return agent.waitForApproval(reviewId, options).then(() => "decided" as const);
        if (round === MOST_ROUNDS) throw error;
        await this.#clearDoubt(agent, spec, error, options);
      });
      // Waiting for a person uses up no round, and no number of a sequence.
      if (permit === "decided") {
        round--;
        continue;
      }
      if (permit?.decision === "done") return permit.effect.receipt as Receipt;
      if (permit?.decision === "proceed") {
        if (Date.now() < leaseEnd) return this.#perform(agent, permit.effect, act, leaseEnd, options);
        const evidence = "The permit arrived after its lease had ended, so the client did not act.";
        await report(agent, permit.effect, { outcome: "absent", evidence });
      }
      if (round === MOST_ROUNDS) {
        const message = `Each permit for '${spec.key}' came after its lease had ended, so nothing was done. Raise leaseSeconds.`;
        throw new StemmaError("lease-ended", message);
      }
      if (typeof spec.sequence === "number") await requireUnspent(agent, spec);
    }
  }

  /** Settles the earlier attempt that a refusal names, or throws the refusal. */
  async #clearDoubt(
    agent: GateAccess,
    spec: EffectSpec,
    refusal: unknown,
    options: EffectOptions<unknown>,
  ): Promise<void> {
    const earlier = isStemmaError(refusal, "effect-unconfirmed") ? refusal.details.effect : undefined;
    // Keys belong to a lineage, so another conversation's attempt is for that conversation to read back.
    if (!earlier || earlier.elsewhere) throw refusal;
    const id = attemptId(earlier);
    if (this.#unrecorded.has(id)) return void (await this.#confirm(agent, earlier, this.#unrecorded.get(id)));

    const { readback } = options;
    if (!readback || earlier.action !== spec.action || earlier.target !== spec.target) throw refusal;
    if (earlier.key === spec.key) return settle(agent, earlier, readback, options);

    // The same act under another key. This call's readback may look only for its own, so its "absent" proves nothing.
    const result = await ask(readback, earlier);
    if (result.outcome === "absent") throw refusal;
    await report(agent, earlier, result);
  }

  async #perform<Receipt>(
    agent: GateAccess,
    effect: Effect,
    act: Act<Receipt>,
    leaseEnd: number,
    { readback, signal }: EffectOptions<Receipt>,
  ): Promise<Receipt> {
    const lease = new AbortController();
    const expire = (): void => lease.abort(new DOMException("The effect's lease has ended.", "TimeoutError"));
    const timer = leaseEnd === Infinity ? undefined : setTimeout(expire, leaseEnd - Date.now());
    const signals = signal ? [signal, lease.signal] : [lease.signal];

    let receipt: Receipt;
    try {
      receipt = await act({ key: effect.key, attempt: effect.attempt, signal: AbortSignal.any(signals) });
    } catch (error) {
      // The act's own error is the one to throw. If what follows fails too, the attempt stays unconfirmed.
      if (error instanceof NotPerformed) {
        await report(agent, effect, { outcome: "absent", evidence: error.message }).catch(() => undefined);
        throw error;
      }
      // A call that timed out may yet arrive, so "absent" has to wait for the end of the lease.
      const found = readback && (await ask(readback, effect).catch(() => undefined));
      if (found?.outcome !== "happened") throw error;
      receipt = found.receipt;
    } finally {
      clearTimeout(timer);
    }
    return this.#confirm(agent, effect, receipt);
  }

  /** It takes no signal: once the act has happened, the record of it must not be called off. */
  async #confirm<Receipt>(agent: GateAccess, effect: Effect, receipt: Receipt): Promise<Receipt> {
    try {
      const stored = await recordReceipt(agent, effect, receipt);
      this.#unrecorded.delete(attemptId(effect));
      return stored;
    } catch (cause) {
      this.#unrecorded.set(attemptId(effect), receipt);
      const message = `Effect '${effect.key}' happened, but its receipt did not reach Stemma. Call effect() again with the same key: it will not act twice.`;
      throw new StemmaError("receipt-unrecorded", message, { cause, details: { effect, receipt } });
    }
  }
}

/** Returns the receipt as a repeat will: as JSON. One that cannot be stored is left out, and the act still counts. */
export async function recordReceipt<Receipt>(
  agent: GateAccess,
  effect: Pick<Effect, "key" | "attempt">,
  receipt: Receipt,
): Promise<Receipt> {
  try {
    const json: Json = JSON.parse(JSON.stringify(receipt) ?? "null");
    await agent.send({ type: "effect.confirm", key: effect.key, attempt: effect.attempt, receipt: json });
    return json as Receipt;
  } catch (error) {
    if (isStemmaError(error) && !isStemmaError(error, "invalid-request", "too-large")) throw error;
    const evidence = "The act returned a receipt that is not JSON, or is too large to store.";
    await report(agent, effect, { outcome: "happened", receipt: undefined, evidence });
    return receipt;
  }
}

/** To the gate, a number that comes twice is the mark of independent authors, and it would suspend the branch. */
async function requireUnspent(agent: GateAccess, { key }: EffectSpec): Promise<void> {
  const state = await agent.effectState(key).catch((error: unknown) => {
    if (!isStemmaError(error, "not-found")) throw error;
  });
  if (!state || state.effect.status === "confirmed") return;
  const message = `Effect '${key}' needs another attempt, and that needs a new sequence number. Call effect() again with one, or give 'sequence' as a function.`;
  throw new StemmaError("sequence-spent", message, { details: { effect: state.effect } });
}
