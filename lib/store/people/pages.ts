import { Refusal } from "@/lib/contract/refusal";

export type PageRequest = { cursor?: string; limit: number; order: "asc" | "desc" };
export type Page<Item> = { items: Item[]; next: string | null };

type Bound = { gt: string } | { lt: string };
type Position = { OR?: [{ createdAt: Bound }, { createdAt: string; id: Bound }] };
type Order = [{ createdAt: PageRequest["order"] }, { id: PageRequest["order"] }];

/** One page of a table in order of creation. The cursor holds the position, so it outlives its row. */
export async function pageByCreation<Row extends { id: string; createdAt: string | Date }>(
  { cursor, limit, order }: PageRequest,
  find: (query: { where: Position; orderBy: Order; take: number }) => Promise<Row[]>,
): Promise<Page<Row>> {
  const where = cursor ? positionAfter(cursor, order) : {};
  const rows = await find({ where, orderBy: [{ createdAt: order }, { id: order }], take: limit + 1 });
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), next: last ? `${new Date(last.createdAt).getTime()}.${last.id}` : null };
}

function positionAfter(cursor: string, order: PageRequest["order"]): Position {
  const [, milliseconds, id] = /^(\d{1,13})\.(.+)$/.exec(cursor) ?? [];
  if (!id) throw new Refusal("invalid-request", "'cursor' is not from this list. Use the 'next' of the page before.");
  const createdAt = new Date(Number(milliseconds)).toISOString();
  const past = (value: string): Bound => (order === "asc" ? { gt: value } : { lt: value });
  return { OR: [{ createdAt: past(createdAt) }, { createdAt, id: past(id) }] };
}
