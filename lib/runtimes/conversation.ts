import { type Agent, isStemmaError, type OperationRequest, type Review, type Stemma, StemmaError } from "../client";
import { reviewUrl } from "../client/operations";
import { keyOf } from "../contract/digest";
import type { ChildRequest, RequestOf } from "../contract/schema/operations";
import { intersectScopes } from "../contract/scopes";
import { hasLapsed, heritableScopes } from "../contract/state/authority";
import type { Family } from "./family";
import { Held } from "./held";
import type { Readbacks } from "./readbacks";

export type Digests = Pick<ChildRequest, "contentDigest" | "configDigest">;

/** An incarnation to be. Its id derives from `key`, so that any process finds it again and none makes it twice. */
type Named = { key: string; name: string; labels?: Record<string, string> };
export type Child = Named & { digests(): Promise<Digests> };

export type Setting = {
  stemma: Stemma;
  agentOf(id: string, lineageId: string): Agent;
  readbacks: Readbacks;
  /** Put on all that is made here. `step` tells what belongs to the runtime's present step from what it has left behind. */
  labels: { runtime: string; step?: string };
  signal?: AbortSignal;
  /** Ends the wait for a lease to run out before a readback. */
  patience?: AbortSignal;
};

/** How often to start over when another process has recorded something first. */
const MOST_TRIES = 3;

const AGAIN = " again";

/** Records what a runtime did in one conversation. What is on record is not sent again, and a review throws `Held`. */
export class Conversation {
  #reviews: Review[] = [];
  #hasDoubts = false;

  private constructor(
    private readonly family: Family,
    private readonly setting: Setting,
  ) {}

  /** Gives `work` the conversation as it stands now, and again if another process gets in first. */
  static async record<Result>(
    family: Family,
    setting: Setting,
    work: (conversation: Conversation) => Promise<Result>,
  ): Promise<Result> {
    for (let tries = 1; ; tries++) {
      const conversation = new Conversation(family, setting);
      await conversation.#refresh();
      try {
        return await work(conversation);
      } catch (error) {
        if (tries === MOST_TRIES || !isStemmaError(error, "incarnation-inactive", "duplicate-id")) throw error;
      }
    }
  }

  get root(): string {
    return this.family.lineageId;
  }

  idOf(key: string): string {
    return keyOf(this.root, key);
  }

  has(key: string): boolean {
    return this.family.get(this.idOf(key)) !== undefined;
  }

  nameOf(id: string): string {
    return this.family.get(id)?.name ?? id;
  }

  /** The one agent in this one's place. Branches that it has left open are merged. */
  gather(id: string, digests: Child["digests"]): Promise<string> {
    const heirs = this.family.liveHeirsOf(id);
    const child = { key: `gather ${heirs.toSorted().join()}`, name: this.nameOf(id), digests };
    return this.merge(heirs.length > 0 ? heirs : [id], child);
  }

  async merge(ids: string[], child: Child): Promise<string> {
    const parents = [...new Set(ids)];
    const [first = this.root, second] = parents;
    if (!second) return first;
    // Some of them may be waiting to merge already, as after a conflict at the end of the last run.
    const waiting = this.#reviews.find(
      (review) => review.kind === "merge" && review.parents.every((parent) => parents.includes(parent)),
    );
    const [merged = first] = await this.#carryOut(
      parents,
      waiting?.request ?? { type: "merge", parents, child: await this.#requestFor(child), alreadyMet: true },
    );
    return waiting ? this.merge([merged, ...parents.filter((id) => !waiting.parents.includes(id))], child) : merged;
  }

  async fork(parent: string, branches: (Named & { role: string })[], digests: Child["digests"]): Promise<void> {
    const children = branches.map((branch) => ({ ...this.#named(branch), role: branch.role }));
    const isThisFork = ({ request }: Review): boolean =>
      request?.type === "fork" && request.children[0]?.id === children[0]?.id;
    const waiting = this.#reviews.find(isThisFork)?.request;
    if (waiting) return void (await this.#carryOut([parent], waiting));

    const { stemma, signal } = this.setting;
    for await (const review of stemma.reviews({ lineage: this.root, kind: "fork", status: "rejected", signal })) {
      if (!isThisFork(review)) continue;
      const message = `A reviewer rejected this fork: ${review.decision?.reason} Start a new turn, or go back to an earlier checkpoint.`;
      throw new StemmaError("review-rejected", message, { details: { reviewId: review.id } });
    }
    const shared = await digests();
    await this.#carryOut([parent], { type: "fork", parent, children: children.map((one) => ({ ...one, ...shared })) });
  }

  /** A reset or a handoff, unless it is on record. Returns who stands in the parent's place. */
  async replace(
    parent: string,
    child: Omit<Child, "name"> & { name?: string },
    how: Omit<RequestOf<"reset">, "parent" | "child"> | Omit<RequestOf<"handoff">, "parent" | "child">,
  ): Promise<string> {
    if (this.has(child.key)) return parent;
    const request = { ...how, parent, child: await this.#requestFor({ name: this.nameOf(parent), ...child }) };
    await this.#carryOut([parent], request);
    return this.idOf(child.key);
  }

  /** The delegate at work under this key, or else the key of the next: one task can run the same subagent again. */
  delegateAt(key: string): { id: string } | { key: string } {
    while (this.has(key)) {
      if (this.family.liveHeirsOf(this.idOf(key)).length > 0) return { id: this.idOf(key) };
      key += AGAIN;
    }
    return { key };
  }

  async delegate(parent: string, child: Child): Promise<string> {
    const scopes = child.key.endsWith(AGAIN)
      ? await this.#scopesLeft(child.key.slice(0, -AGAIN.length), parent)
      : undefined;
    await this.#send({ type: "delegate", parent, child: { ...(await this.#requestFor(child)), scopes } });
    return this.idOf(child.key);
  }

  /** A delegate that is made again has no more than it had, or ending it would undo a revocation. */
  async #scopesLeft(key: string, parent: string): Promise<string[]> {
    const ids = [this.family.lineOf(this.idOf(key)).at(-1) ?? parent, parent];
    const [had, above] = await Promise.all(ids.map((id) => this.agent(id).manifest({ signal: this.setting.signal })));
    if (!had || !above || hasLapsed(had.authority)) return [];
    return intersectScopes(had.authority.scopes, heritableScopes(above.authority));
  }

  async retire(delegate: string, digests: Child["digests"], returned = true): Promise<void> {
    const agent = this.agent(await this.gather(delegate, digests));
    await agent.retire({ reason: "Its tool call is over.", returned }, { signal: this.setting.signal });
    await this.#refresh();
  }

  /** Retires the delegates of earlier steps. Their tool failed, or Stemma was down, so no return is on record. */
  async retireLeftBehind(digests: Child["digests"]): Promise<void> {
    for (const { id, labels } of this.family.delegatesAtWork()) {
      if (this.#isLeftBehind(labels)) await this.retire(id, digests, false);
    }
  }

  /** Withdraws a fork of these agents that waits for a reviewer, though the runtime has moved on from its step. */
  async withdrawLeftBehind(parents: string[], wanted?: OperationRequest): Promise<void> {
    const { stemma, signal } = this.setting;
    for (const { id, request } of this.#reviews) {
      if (request?.type !== "fork" || request === wanted || !parents.includes(request.parent)) continue;
      if (!this.#isLeftBehind(request.children[0]?.labels)) continue;
      await stemma.withdrawReview(id, { reason: "The run was abandoned before this fork was decided." }, { signal });
      this.#reviews = this.#reviews.filter((review) => review.id !== id);
    }
  }

  agent(id: string): Agent {
    return this.setting.agentOf(id, this.root);
  }

  #isLeftBehind(labels: Record<string, string> = {}): boolean {
    const { runtime, step } = this.setting.labels;
    return labels.runtime === runtime && labels.step !== step;
  }

  #named({ key, name, labels }: Named): ChildRequest {
    return { id: this.idOf(key), name, labels: { ...this.setting.labels, ...labels } };
  }

  async #requestFor(child: Child): Promise<ChildRequest> {
    return { ...this.#named(child), ...(await child.digests()) };
  }

  async #carryOut(parents: string[], request: OperationRequest): Promise<string[]> {
    const { readbacks, patience, signal } = this.setting;
    await this.withdrawLeftBehind(parents, request);
    if (this.#hasDoubts) {
      await Promise.all(parents.map((id) => readbacks.settleDoubtsOf(this.agent(id), { signal: patience ?? signal })));
    }
    return this.#send(request);
  }

  async #send(request: OperationRequest): Promise<string[]> {
    const { stemma, signal } = this.setting;
    const { reviewId, plan } = await stemma.request(request, { signal });
    if (reviewId !== null) {
      throw new Held({ reviewId, kind: plan.operation, url: reviewUrl(stemma.url, reviewId) });
    }
    await this.#refresh();
    return plan.children.map(({ id }) => id);
  }

  async #refresh(): Promise<void> {
    const { stemma, signal, labels } = this.setting;
    const { counts } = await this.family.refresh(stemma, { signal });
    this.#hasDoubts = counts.unconfirmedEffects > 0;
    this.#reviews = [];
    if (counts.openReviews === 0) return;
    for await (const review of stemma.reviews({ lineage: this.root, status: "open", signal })) {
      const { request } = review;
      const child = request?.type === "fork" ? request.children[0] : request?.child;
      if (child?.labels?.runtime === labels.runtime) this.#reviews.push(review);
    }
  }
}
