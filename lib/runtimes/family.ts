import type { CallOptions, Incarnation, Lineage, Stemma } from "../client";

export type Member = Pick<Incarnation, "id" | "name" | "operation" | "labels">;

/** A copy of who is who in one lineage. While nobody is added or ended, keeping it fresh takes one small request. */
export class Family {
  readonly #members = new Map<string, Member>();
  /** Who took each one's place. A delegate or a copy takes nobody's. */
  readonly #successors = new Map<string, string[]>();
  #live = new Set<string>();
  #counted = "";

  constructor(readonly lineageId: string) {}

  async refresh(stemma: Stemma, options: CallOptions): Promise<Lineage> {
    const lineage = await stemma.lineage(this.lineageId, options);
    const { incarnations, liveBranches } = lineage.counts;
    const counted = `${incarnations} ${liveBranches}`;
    if (counted === this.#counted) return lineage;

    const added: Incarnation[] = [];
    const live = new Set<string>();
    const branches = new Set<string>();
    for await (const incarnation of stemma.incarnations(this.lineageId, { ...options, order: "desc" })) {
      const { id, status, principal, operation } = incarnation;
      if (!this.#members.has(id)) added.push(incarnation);
      if ((status === "active" || status === "quarantined") && operation !== "copy") {
        live.add(id);
        branches.add(principal);
      }
      if (this.#members.has(id) && branches.size >= liveBranches) break;
    }
    for (const incarnation of added.reverse()) this.#add(incarnation);
    [this.#live, this.#counted] = [live, counted];
    return lineage;
  }

  get(id: string): Member | undefined {
    return this.#members.get(id);
  }

  /** The live ones that stand in this one's place: itself, or its heirs through forks, merges, resets and handoffs. */
  liveHeirsOf(id: string): string[] {
    return this.lineOf(id).filter((heir) => this.#live.has(heir));
  }

  /** This one and all its heirs, the latest last. */
  lineOf(id: string): string[] {
    const heirs = new Set([id]);
    for (const heir of heirs) for (const successor of this.#successors.get(heir) ?? []) heirs.add(successor);
    return [...heirs];
  }

  /** The delegates that have yet to be retired, newest first. */
  delegatesAtWork(): Member[] {
    const delegates = [...this.#members.values()].filter(({ operation }) => operation === "delegate");
    return delegates.filter(({ id }) => this.liveHeirsOf(id).length > 0).reverse();
  }

  #add({ id, name, operation, labels, parents }: Incarnation): void {
    this.#members.set(id, { id, name, operation, labels });
    if (operation === "delegate" || operation === "copy") return;
    for (const parent of parents) if (!this.#successors.get(parent)?.push(id)) this.#successors.set(parent, [id]);
  }
}
