import { z } from "zod";
import { Stemma, type StemmaOptions } from "../client";
import { Agent } from "../client/agent";
import { Connection } from "../client/connection";
import { Gate } from "../client/gate";
import type { Setting } from "./conversation";
import { Readbacks } from "./readbacks";

export type ConnectOptions = StemmaOptions & {
  /** The fleet's id. `token`, or else `STEMMA_TOKEN`, is an operator's token for it. */
  fleet: string;
  /** Any JSON that says what the agent is built from, such as its model and prompt. Only its digest is sent. */
  config?: unknown;
};

type Client = Pick<Setting, "stemma" | "agentOf">;

const NEEDS_A_FLEET = `connect() needs a fleet's id, as in connect({ fleet: "refunds" }). Stemma's Connect page makes a fleet.`;
const optionsSchema = z.object({ fleet: z.string().min(1) });

const HASTY_TIMEOUT_MS = 5000;

function clientOf(options: StemmaOptions): Client {
  const access = { connection: new Connection(options), holder: null, gate: new Gate() };
  return { stemma: new Stemma(options), agentOf: (id, lineageId) => new Agent(id, { ...access, lineageId }) };
}

/** What all the conversations of one connected app share, whatever its runtime. */
export class FleetClient {
  readonly id: string;
  readonly config: unknown;
  /** For a task that cannot go on without an answer. */
  readonly patient: Client;
  /** For bookkeeping that can as well be done later. It tries once, so that an outage does not hold up a run. */
  readonly hasty: Client;
  readonly readbacks = new Readbacks();
  readonly #warned = new Set<string>();

  constructor(options: ConnectOptions) {
    if (!optionsSchema.safeParse(options).success) throw new TypeError(NEEDS_A_FLEET);
    this.id = options.fleet;
    this.config = options.config;
    this.patient = clientOf(options);
    const timeoutMs = Math.min(options.timeoutMs ?? Infinity, HASTY_TIMEOUT_MS);
    this.hasty = clientOf({ ...options, retries: 0, timeoutMs });
  }

  warnOnce(message: string): void {
    if (!this.#warned.has(message)) process.emitWarning(message, "StemmaWarning");
    this.#warned.add(message);
  }

  /** For bookkeeping that failed, and that must not fail the run. */
  warnOfDelay(event: string, error: unknown): void {
    const cause = error instanceof Error ? error.message : String(error);
    this.warnOnce(`${event}, but its lineage will have to catch up later. ${cause}`);
  }
}
