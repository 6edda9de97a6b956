import type { Lineage } from "../api/schemas/lineage";
import type { NewToken, Whoami } from "../api/schemas/people";
import type { SearchHit } from "../api/schemas/search";
import type { Event } from "../contract/events/catalogue";
import type { Ceiling, Fleet, NewConversation, NewFleet } from "../contract/schema/fleets";
import type { Commitment, Effect, Incarnation, Manifest } from "../contract/schema/manifest";
import type { OperationRequest } from "../contract/schema/operations";
import type { OperationAnswer, Plan } from "../contract/schema/plan";
import type { Identity, Policy } from "../contract/schema/policy";
import type { Decision, DecisionAnswer, Review, ReviewSummary } from "../contract/schema/reviews";
import { Agent, type OperationFields } from "./agent";
import { Connection, once } from "./connection";
import { StemmaError } from "./errors";
import { Gate } from "./gate";
import { carryOut, requestOperation, waitForReview } from "./operations";
import type { CallOptions, RequestOptions, StemmaOptions, WriteOptions } from "./options";

export type ListOptions<Filter = unknown> = CallOptions & Filter & { order?: "asc" | "desc" };
type WithStatus<Row extends { status: string }> = ListOptions<{ status?: Row["status"] }>;
type InFleet = { fleet?: string };
type LineageFilter = InFleet & { conversation?: string; label?: string | string[]; source?: string };
type EffectFilter = InFleet & { action?: string; target?: string; for?: string };
type ReviewFilter = InFleet & { lineage?: string; finding?: string } & Partial<Pick<ReviewSummary, "kind" | "status">>;

/** All of a list's options but its signal are its query. */
function listing<Options extends CallOptions>(options: Options): CallOptions & { query: Omit<Options, "signal"> } {
  const { signal, ...query } = options;
  return { signal, query };
}

/** A client of one Stemma server. Its lists fetch page after page as they are read with `for await`. */
export class Stemma {
  readonly #connection: Connection;
  readonly #gate = new Gate();

  constructor(options: StemmaOptions = {}) {
    this.#connection = new Connection(options);
  }

  get url(): string {
    return this.#connection.url;
  }

  whoami(options?: CallOptions): Promise<Whoami> {
    return this.#connection.call("GET /whoami", { ...options });
  }

  /** The agent whose credential this client has or, with an id, any incarnation that it may act for. */
  async agent(id?: string, options?: CallOptions): Promise<Agent> {
    const { incarnationId: holder, role } = await this.whoami(options);
    const chosen = id ?? holder;
    if (chosen !== null) return new Agent(chosen, { connection: this.#connection, holder, gate: this.#gate });
    const message = `This token has the ${role} role, and is no agent's credential. Name an incarnation, as in stemma.agent(id), or start one with stemma.activate().`;
    throw new StemmaError("invalid-request", message);
  }

  /** Starts a lineage, and returns its first agent. It takes an operator. */
  async activate(fields: OperationFields<"activate">, options: RequestOptions = {}): Promise<Agent> {
    const [child] = (await carryOut(this.#connection, { ...fields, type: "activate" }, options)) as [Manifest];
    if (child.operation === "activate") {
      return new Agent(child.id, { connection: this.#connection, holder: null, gate: this.#gate });
    }
    const message = `An agent's credential starts no lineage. Stemma has recorded '${child.id}' as a copy without authority. Use an operator's token, or stemma.agent().`;
    throw new StemmaError("forbidden", message);
  }

  /** What an operation would do. Nothing is recorded. */
  async preview(body: OperationRequest, options?: CallOptions): Promise<Plan> {
    return (await this.#connection.call("POST /operations", { ...options, body, query: { dryRun: true } })).plan;
  }

  /** Asks for any operation, and does not wait if it goes to review. */
  request(operation: OperationRequest, options: RequestOptions = {}): Promise<OperationAnswer> {
    return requestOperation(this.#connection, operation, options);
  }

  review(id: string, options?: CallOptions): Promise<Review> {
    return this.#connection.call("GET /reviews/{id}", { ...options, params: { id } });
  }

  /** Returns the review once it is no longer open, whatever was decided. */
  waitForReview(id: string, options: CallOptions = {}): Promise<Review> {
    return waitForReview(this.#connection, id, options);
  }

  /** Approves, rejects or acknowledges. It takes a reviewer. */
  decide(id: string, body: Decision, options?: WriteOptions): Promise<DecisionAnswer> {
    return this.#connection.call("POST /reviews/{id}/decision", { ...once(options), params: { id }, body });
  }

  /** Takes back a fork that waits for a reviewer. A review that is closed already is left as it is. */
  withdrawReview(id: string, body: { reason: string }, options?: WriteOptions): Promise<Pick<Review, "status">> {
    return this.#connection.call("POST /reviews/{id}/withdrawal", { ...once(options), params: { id }, body });
  }

  /** It takes an admin. */
  publishPolicy(lineageId: string, body: Policy, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.call("POST /lineages/{id}/policy", { ...once(options), params: { id: lineageId }, body });
  }

  /** It takes an admin. */
  reviseIdentity(lineageId: string, body: Identity, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.call("POST /lineages/{id}/identity", { ...once(options), params: { id: lineageId }, body });
  }

  /** It takes an admin. */
  createFleet(body: NewFleet, options?: WriteOptions): Promise<Fleet> {
    return this.#connection.call("POST /fleets", { ...once(options), body });
  }

  fleet(id: string, options?: CallOptions): Promise<Fleet> {
    return this.#connection.call("GET /fleets/{id}", { ...options, params: { id } });
  }

  fleets(options: ListOptions = {}): AsyncGenerator<Fleet> {
    return this.#connection.list("GET /fleets", listing(options));
  }

  /** It takes an admin. */
  publishFleetPolicy(fleetId: string, body: Policy, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.call("POST /fleets/{id}/policy", { ...once(options), params: { id: fleetId }, body });
  }

  /** It takes an admin. */
  reviseFleetIdentity(fleetId: string, body: Identity, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.call("POST /fleets/{id}/identity", { ...once(options), params: { id: fleetId }, body });
  }

  /** Sets the most that any of its conversations may do. No scopes pause it. It takes an admin. */
  setFleetScopes(fleetId: string, body: Ceiling, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.call("POST /fleets/{id}/scopes", { ...once(options), params: { id: fleetId }, body });
  }

  /** The lineage of a conversation, which is made if it is new. Its first incarnation has the same id. */
  openConversation(fleetId: string, body: NewConversation, options?: CallOptions): Promise<{ lineageId: string }> {
    return this.#connection.call("POST /fleets/{id}/conversations", { ...options, params: { id: fleetId }, body });
  }

  /** Brings a lineage into a fleet for good, with its past acts and promises. It takes an admin. */
  async joinFleet(fleetId: string, lineage: string, options?: WriteOptions): Promise<void> {
    await this.#connection.call("POST /fleets/{id}/lineages", {
      ...once(options),
      params: { id: fleetId },
      body: { lineage },
    });
  }

  /** Its secret is shown only in this answer. It takes an admin. */
  createToken(body: NewToken, options?: CallOptions): Promise<{ id: string; token: string }> {
    return this.#connection.call("POST /tokens", { ...options, body });
  }

  lineage(id: string, options?: CallOptions): Promise<Lineage> {
    return this.#connection.call("GET /lineages/{id}", { ...options, params: { id } });
  }

  /** A label is "key:value". */
  lineages(options: ListOptions<LineageFilter> = {}): AsyncGenerator<Lineage> {
    return this.#connection.list("GET /lineages", listing(options));
  }

  incarnations(lineageId: string, options: WithStatus<Incarnation> = {}): AsyncGenerator<Incarnation> {
    return this.#connection.list("GET /lineages/{id}/incarnations", { ...listing(options), params: { id: lineageId } });
  }

  commitments(lineageId: string, options: WithStatus<Commitment> = {}): AsyncGenerator<Commitment> {
    return this.#connection.list("GET /lineages/{id}/commitments", { ...listing(options), params: { id: lineageId } });
  }

  effects(lineageId: string, options: WithStatus<Effect> = {}): AsyncGenerator<Effect> {
    return this.#connection.list("GET /lineages/{id}/effects", { ...listing(options), params: { id: lineageId } });
  }

  /** Across lineages. */
  findEffects(options: ListOptions<EffectFilter> = {}): AsyncGenerator<Effect & { lineageId: string }> {
    return this.#connection.list("GET /effects", listing(options));
  }

  /** Across lineages. */
  findCommitments(options: WithStatus<Commitment> & InFleet = {}): AsyncGenerator<Commitment & { lineageId: string }> {
    return this.#connection.list("GET /commitments", listing(options));
  }

  events(lineageId: string, options: ListOptions<{ type?: string }> = {}): AsyncGenerator<Event> {
    return this.#connection.list("GET /lineages/{id}/events", { ...listing(options), params: { id: lineageId } });
  }

  reviews(options: ListOptions<ReviewFilter> = {}): AsyncGenerator<Review> {
    // Only `brief` makes it answer with summaries.
    return this.#connection.list("GET /reviews", listing(options)) as AsyncGenerator<Review>;
  }

  /** By id, transcript id, name, creditor, subject, effect key or commit. */
  search(q: string, options?: CallOptions & InFleet & { lineage?: string }): AsyncGenerator<SearchHit> {
    return this.#connection.list("GET /search", listing({ ...options, q }));
  }
}
