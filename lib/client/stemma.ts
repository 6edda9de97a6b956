import type { Event } from "../contract/events/catalogue";
import type { Ceiling, Fleet, NewConversation, NewFleet } from "../contract/schema/fleets";
import type { Lineage, Page } from "../api/schemas/lineage";
import type { Commitment, Effect, Incarnation, Manifest } from "../contract/schema/manifest";
import type { OperationRequest } from "../contract/schema/operations";
import type { NewToken, Whoami } from "../api/schemas/people";
import type { OperationAnswer, Plan } from "../contract/schema/plan";
import type { Identity, Policy } from "../contract/schema/policy";
import type { Decision, DecisionAnswer, Review, ReviewSummary } from "../contract/schema/reviews";
import type { SearchHit } from "../api/schemas/search";
import { Agent, type OperationFields } from "./agent";
import { type CallOptions, Connection, type Query, route, type StemmaOptions, type WriteOptions } from "./connection";
import { StemmaError } from "./errors";
import { Gate } from "./gate";
import { carryOut, requestOperation, type RequestOptions, waitForReview } from "./operations";

export type ListOptions<Filter = unknown> = CallOptions & Filter & { order?: "asc" | "desc" };
type WithStatus<Row extends { status: string }> = ListOptions<{ status?: Row["status"] }>;
type InFleet = { fleet?: string };
type LineageFilter = InFleet & { conversation?: string; label?: string | string[]; source?: string };
type EffectFilter = InFleet & { action?: string; target?: string; for?: string };
type ReviewFilter = InFleet & { lineage?: string; finding?: string } & Partial<Pick<ReviewSummary, "kind" | "status">>;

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
    return this.#connection.send("/whoami", options);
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
    const call = { ...options, body, query: { dryRun: true } };
    return (await this.#connection.send<OperationAnswer>("/operations", call)).plan;
  }

  /** Asks for any operation, and does not wait if it goes to review. */
  request(operation: OperationRequest, options: RequestOptions = {}): Promise<OperationAnswer> {
    return requestOperation(this.#connection, operation, options);
  }

  review(id: string, options?: CallOptions): Promise<Review> {
    return this.#connection.send(route`/reviews/${id}`, options);
  }

  /** Returns the review once it is no longer open, whatever was decided. */
  waitForReview(id: string, options: CallOptions = {}): Promise<Review> {
    return waitForReview(this.#connection, id, options);
  }

  /** Approves, rejects or acknowledges. It takes a reviewer. */
  decide(id: string, body: Decision, options?: WriteOptions): Promise<DecisionAnswer> {
    return this.#connection.write(route`/reviews/${id}/decision`, { ...options, body });
  }

  /** Takes back a fork that waits for a reviewer. A review that is closed already is left as it is. */
  withdrawReview(id: string, body: { reason: string }, options?: WriteOptions): Promise<Pick<Review, "status">> {
    return this.#connection.write(route`/reviews/${id}/withdrawal`, { ...options, body });
  }

  /** It takes an admin. */
  publishPolicy(lineageId: string, body: Policy, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/lineages/${lineageId}/policy`, { ...options, body });
  }

  /** It takes an admin. */
  reviseIdentity(lineageId: string, body: Identity, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/lineages/${lineageId}/identity`, { ...options, body });
  }

  /** It takes an admin. */
  createFleet(body: NewFleet, options?: WriteOptions): Promise<Fleet> {
    return this.#connection.write("/fleets", { ...options, body });
  }

  fleet(id: string, options?: CallOptions): Promise<Fleet> {
    return this.#connection.send(route`/fleets/${id}`, options);
  }

  fleets(options?: ListOptions): AsyncGenerator<Fleet> {
    return this.#list("/fleets", options);
  }

  /** It takes an admin. */
  publishFleetPolicy(fleetId: string, body: Policy, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/fleets/${fleetId}/policy`, { ...options, body });
  }

  /** It takes an admin. */
  reviseFleetIdentity(fleetId: string, body: Identity, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/fleets/${fleetId}/identity`, { ...options, body });
  }

  /** Sets the most that any of its conversations may do. No scopes pause it. It takes an admin. */
  setFleetScopes(fleetId: string, body: Ceiling, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/fleets/${fleetId}/scopes`, { ...options, body });
  }

  /** The lineage of a conversation, which is made if it is new. Its first incarnation has the same id. */
  openConversation(fleetId: string, body: NewConversation, options?: CallOptions): Promise<{ lineageId: string }> {
    return this.#connection.send(route`/fleets/${fleetId}/conversations`, { ...options, body });
  }

  /** Brings a lineage into a fleet for good, with its past acts and promises. It takes an admin. */
  async joinFleet(fleetId: string, lineage: string, options?: WriteOptions): Promise<void> {
    await this.#connection.write(route`/fleets/${fleetId}/lineages`, { ...options, body: { lineage } });
  }

  /** Its secret is shown only in this answer. It takes an admin. */
  createToken(body: NewToken, options?: CallOptions): Promise<{ id: string; token: string }> {
    return this.#connection.send("/tokens", { ...options, body });
  }

  lineage(id: string, options?: CallOptions): Promise<Lineage> {
    return this.#connection.send(route`/lineages/${id}`, options);
  }

  /** A label is "key:value". */
  lineages(options?: ListOptions<LineageFilter>): AsyncGenerator<Lineage> {
    return this.#list("/lineages", options);
  }

  incarnations(lineageId: string, options?: WithStatus<Incarnation>): AsyncGenerator<Incarnation> {
    return this.#list(route`/lineages/${lineageId}/incarnations`, options);
  }

  commitments(lineageId: string, options?: WithStatus<Commitment>): AsyncGenerator<Commitment> {
    return this.#list(route`/lineages/${lineageId}/commitments`, options);
  }

  effects(lineageId: string, options?: WithStatus<Effect>): AsyncGenerator<Effect> {
    return this.#list(route`/lineages/${lineageId}/effects`, options);
  }

  /** Across lineages. */
  findEffects(options?: ListOptions<EffectFilter>): AsyncGenerator<Effect & { lineageId: string }> {
    return this.#list("/effects", options);
  }

  /** Across lineages. */
  findCommitments(options?: WithStatus<Commitment> & InFleet): AsyncGenerator<Commitment & { lineageId: string }> {
    return this.#list("/commitments", options);
  }

  events(lineageId: string, options?: ListOptions<{ type?: string }>): AsyncGenerator<Event> {
    return this.#list(route`/lineages/${lineageId}/events`, options);
  }

  reviews(options?: ListOptions<ReviewFilter>): AsyncGenerator<Review> {
    return this.#list("/reviews", options);
  }

  /** By id, transcript id, name, creditor, subject, effect key or commit. */
  search(q: string, options?: CallOptions & InFleet & { lineage?: string }): AsyncGenerator<SearchHit> {
    return this.#list("/search", { ...options, q });
  }

  async *#list<Item>(path: string, { signal, ...filter }: CallOptions & { q?: string } = {}): AsyncGenerator<Item> {
    let cursor: string | null = null;
    do {
      const page: Page<Item> = await this.#connection.send(path, { query: { ...(filter as Query), cursor }, signal });
      yield* page.items;
      cursor = page.next;
    } while (cursor);
  }
}
