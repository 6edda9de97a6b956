import type { Event } from "../contract/events/catalogue";
import type { Lineage, Page } from "../contract/schema/lineage";
import type { Commitment, Effect, Incarnation, Manifest } from "../contract/schema/manifest";
import type { OperationRequest } from "../contract/schema/operations";
import type { Whoami } from "../contract/schema/people";
import type { OperationAnswer, Plan } from "../contract/schema/plan";
import type { Identity, Policy } from "../contract/schema/policy";
import type { Decision, DecisionAnswer, Review, ReviewSummary } from "../contract/schema/reviews";
import type { SearchHit } from "../contract/schema/search";
import { Agent, type OperationFields } from "./agent";
import { type CallOptions, Connection, type Query, route, type StemmaOptions, type WriteOptions } from "./connection";
import { StemmaError } from "./errors";
import { Gate } from "./gate";
import { carryOut, requestOperation, type RequestOptions, waitForReview } from "./operations";

export type ListOptions<Filter = unknown> = CallOptions & Filter & { order?: "asc" | "desc" };
type WithStatus<Row extends { status: string }> = ListOptions<{ status?: Row["status"] }>;
type ReviewFilter = { lineage?: string; finding?: string } & Partial<Pick<ReviewSummary, "kind" | "status">>;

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

  /** It takes an admin. */
  publishPolicy(lineageId: string, body: Policy, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/lineages/${lineageId}/policy`, { ...options, body });
  }

  /** It takes an admin. */
  reviseIdentity(lineageId: string, body: Identity, options?: WriteOptions): Promise<{ version: number }> {
    return this.#connection.write(route`/lineages/${lineageId}/identity`, { ...options, body });
  }

  lineage(id: string, options?: CallOptions): Promise<Lineage> {
    return this.#connection.send(route`/lineages/${id}`, options);
  }

  /** A label is "key:value". */
  lineages(options?: ListOptions<{ label?: string | string[]; source?: string }>): AsyncGenerator<Lineage> {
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

  events(lineageId: string, options?: ListOptions<{ type?: string }>): AsyncGenerator<Event> {
    return this.#list(route`/lineages/${lineageId}/events`, options);
  }

  reviews(options?: ListOptions<ReviewFilter>): AsyncGenerator<Review> {
    return this.#list("/reviews", options);
  }

  /** By id, transcript id, name, creditor, subject, effect key or commit. */
  search(q: string, options?: CallOptions & { lineage?: string }): AsyncGenerator<SearchHit> {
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
