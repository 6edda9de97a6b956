import { groupNamesOf, groupsOfBranch, keyOfRow, LINEAGE_KEY, type Group } from "./kinds";
import { Missing, type GroupQuery, type Query, type Range, type RowQuery } from "./missing";
import type { OutsideQuery, OutsideAnswer } from "./outside";
import type { Kind, LineageRow, Rows } from "./rows";

/** How far a log has come. */
export type Head = { seq: number; incarnations: number };

export type Member = { key: string; seq: number };

/** What one event did to one row, and the groups that the row joined and left by it. */
export type ChangeOf<K extends Kind> = {
  kind: K;
  key: string;
  seq: number;
  before: Rows[K] | null;
  after: Rows[K];
  joined: string[];
  left: string[];
};
export type Change = { [K in Kind]: ChangeOf<K> }[Kind];

/** Where a fact is looked for when it is not here: in other facts, in the store, or nowhere. */
type Beneath = MutableFacts | "store" | "nothing";

const queryId = ({ group, range }: GroupQuery): string => (range ? `${group} ${JSON.stringify(range)}` : group);

/** Sources that answer at once, with undefined for what they do not have. */
type AtHand = {
  /** For a fleet that is all in memory. */
  outside?(query: OutsideQuery): unknown;
  row?(kind: Kind, key: string): Rows[Kind] | undefined;
};

/** What a rule is given. It can change only a draft, which is then its own. */
export type Facts = Readonly<
  Pick<
    MutableFacts,
    "lineageId" | "head" | "lineage" | "get" | "need" | "needAll" | "keysIn" | "rowsIn" | "outside" | "draft"
  >
>;

/** The state of one lineage, or as much of it as has been asked for. Rows are never changed in place. */
export class MutableFacts {
  private readonly rows = new Map<string, Rows[Kind] | null>();
  private readonly loadedGroups = new Map<string, Member[]>();
  /** For each group, the event at which a key joined it here, or null if it left. */
  private readonly moves = new Map<string, Map<string, number | null>>();
  /** Groups that began here, so that nothing beneath need be asked. */
  private readonly newGroups = new Set<string>();
  private readonly outsideAnswers = new Map<string, unknown>();
  private changes: Change[] = [];

  constructor(
    readonly lineageId: string,
    public head: Head = { seq: 0, incarnations: 0 },
    private readonly beneath: Beneath = "nothing",
    private readonly atHand: AtHand = {},
  ) {}

  get lineage(): LineageRow {
    return this.need("lineage", LINEAGE_KEY);
  }

  get<K extends Kind>(kind: K, key: string): Rows[K] | null {
    const row = this.peek(kind, key);
    if (row === undefined) throw new Missing([{ kind, key }]);
    return row;
  }

  /** For a key that came from another row, and so must exist. */
  need<K extends Kind>(kind: K, key: string): Rows[K] {
    const row = this.get(kind, key);
    if (!row) throw new Error(`Lineage ${this.lineageId} refers to the ${kind} '${key}', which it does not have.`);
    return row;
  }

  needAll<K extends Kind>(kind: K, keys: readonly string[], hint?: Pick<RowQuery, "andAbove">): Rows[K][] {
    const missing = keys.filter((key) => this.peek(kind, key) === undefined);
    if (missing.length > 0) throw new Missing(missing.map((key) => ({ kind, key, ...hint })));
    return keys.map((key) => this.need(kind, key));
  }

  /** The keys in a group, in the order in which they joined. */
  keysIn(group: Group, range?: Range): string[] {
    return this.members({ group: group.name, range }).map(({ key }) => key);
  }

  rowsIn<K extends Kind>(group: Group<K>, range?: Range): Rows[K][] {
    return this.needAll(group.kind, this.keysIn(group, range));
  }

  /** What the lineage's fleet holds. It does not include changes here that have yet to be saved. */
  outside<Q extends OutsideQuery>(query: Q): OutsideAnswer<Q> {
    if (this.beneath instanceof MutableFacts) return this.beneath.outside(query);
    const answer = this.atHand.outside ? this.atHand.outside(query) : this.outsideAnswers.get(JSON.stringify(query));
    if (answer === undefined) throw new Missing([query]);
    return answer as OutsideAnswer<Q>;
  }

  /** Adds a row that is known to be new, which saves looking for it. */
  add<K extends Kind>(kind: K, row: Rows[K]): void {
    this.write(kind, null, row);
  }

  put<K extends Kind>(kind: K, row: Rows[K]): void {
    this.write(kind, this.get(kind, keyOfRow(kind, row)), row);
  }

  update<K extends Kind>(kind: K, key: string, fields: Partial<Rows[K]>): void {
    const before = this.need(kind, key);
    this.write(kind, before, { ...before, ...fields });
  }

  /** A scratch layer over these facts. What is written to it is lost unless it is passed to `keep`. */
  draft(): MutableFacts {
    return new MutableFacts(this.lineageId, this.head, this);
  }

  /** For a draft that has no use for a large group: from here on it is read as empty. */
  disregard(group: Group): void {
    this.newGroups.add(group.name);
  }

  keep(draft: MutableFacts): void {
    this.head = draft.head;
    for (const change of draft.changes) this.apply(change);
  }

  /** The changes since the last call, oldest first. */
  takeChanges(): Change[] {
    const { changes } = this;
    this.changes = [];
    return changes;
  }

  /** Call this once the changes are in the store, so that they are not laid over its groups a second time. */
  settle(): void {
    this.loadedGroups.clear();
    this.moves.clear();
    this.newGroups.clear();
    this.outsideAnswers.clear();
  }

  isLoaded(query: Query): boolean {
    if ("outside" in query) return this.outsideAnswers.has(JSON.stringify(query));
    return "kind" in query ? this.peek(query.kind, query.key) !== undefined : this.loadedGroups.has(queryId(query));
  }

  supplyOutside<Q extends OutsideQuery>(query: Q, answer: OutsideAnswer<Q>): void {
    this.outsideAnswers.set(JSON.stringify(query), answer);
  }

  supplyRow<K extends Kind>(kind: K, key: string, row: Rows[K] | null): void {
    if (this.peek(kind, key) === undefined) this.rows.set(`${kind} ${key}`, row);
  }

  supplyMembers(query: GroupQuery, members: Member[]): void {
    this.loadedGroups.set(queryId(query), members);
  }

  /** Undefined means not loaded; null means that there is no such row. */
  private peek<K extends Kind>(kind: K, key: string): Rows[K] | null | undefined {
    const row = this.rows.get(`${kind} ${key}`) as Rows[K] | null | undefined;
    if (row !== undefined) return row;
    if (this.beneath === "store") return this.atHand.row?.(kind, key) as Rows[K] | undefined;
    return this.beneath === "nothing" ? null : this.beneath.peek(kind, key);
  }

  private members(query: GroupQuery): Member[] {
    const beneath = this.membersBeneath(query);
    const moves = this.moves.get(query.group);
    if (!moves) return beneath;

    const members = beneath.filter(({ key }) => !moves.has(key));
    for (const [key, seq] of moves) if (seq !== null) members.push({ key, seq });
    // The store's order, so that an answer never depends on which side of a commit a fact lies.
    members.sort((a, b) => a.seq - b.seq || (a.key < b.key ? -1 : 1));
    const { range } = query;
    if (!range) return members;
    return "newest" in range ? members.slice(-range.newest) : members.filter(({ seq }) => seq > range.after);
  }

  private membersBeneath(query: GroupQuery): Member[] {
    if (this.beneath === "nothing" || this.newGroups.has(query.group)) return [];
    if (this.beneath !== "store") return this.beneath.members(query);
    const loaded = this.loadedGroups.get(queryId(query));
    if (!loaded) throw new Missing([query]);
    return loaded;
  }

  private write<K extends Kind>(kind: K, before: Rows[K] | null, after: Rows[K]): void {
    const [was, is] = [groupNamesOf(kind, before), groupNamesOf(kind, after)];
    const joined = [...is].filter((name) => !was.has(name));
    const left = [...was].filter((name) => !is.has(name));
    this.apply({ kind, key: keyOfRow(kind, after), seq: this.head.seq, before, after, joined, left } as Change);
  }

  private apply(change: Change): void {
    this.changes.push(change);
    this.rows.set(`${change.kind} ${change.key}`, change.after);
    if (change.kind === "branch" && !change.before)
      for (const name of groupsOfBranch(change.key)) this.newGroups.add(name);
    for (const name of change.joined) this.move(name, change.key, change.seq);
    for (const name of change.left) this.move(name, change.key, null);
  }

  private move(group: string, key: string, seq: number | null): void {
    const moves = this.moves.get(group) ?? new Map<string, number | null>();
    if (seq === null && this.beneath === "nothing") moves.delete(key);
    else moves.set(key, seq);
    this.moves.set(group, moves);
  }
}
