import type { Page } from "@/lib/api/schemas/lineage";
import { Refusal } from "@/lib/contract/refusal";
import { z } from "zod";

export type PageRequest = { cursor?: string; limit: number; order: "asc" | "desc"; total?: boolean };

/** The columns that order a list, and together identify a row. */
export type Ordering = Record<string, "text" | "int">;

type Position = (string | number)[];

const TYPES = { text: z.string().regex(/^[^\0]*$/), int: z.int32() };

export const cursorAt = (position: Position): string => Buffer.from(JSON.stringify(position)).toString("base64url");

export function positionOf(cursor: string, ordering: Ordering): Position {
  try {
    const values: unknown = JSON.parse(Buffer.from(cursor, "base64url").toString());
    const types = Object.values(ordering);
    const position = z.array(z.unknown()).length(types.length).parse(values);
    return types.map((type, index) => TYPES[type].parse(position[index]));
  } catch {
    throw new Refusal(
      "invalid-request",
      "cursor: this is no cursor of this list. Use the 'next' of the page before, or leave it out.",
    );
  }
}

/** The rows beyond a position. The first column is also bounded alone, which lets the index do the work. */
function beyond(columns: string[], position: Position, order: "asc" | "desc"): object {
  const [strictly, orEqual] = order === "asc" ? ["gt", "gte"] : ["lt", "lte"];
  const ties = (count: number): object =>
    Object.fromEntries(columns.slice(0, count).map((column, n) => [column, position[n]]));
  return {
    [columns[0] ?? ""]: { [orEqual]: position[0] },
    OR: columns.map((column, n) => ({ ...ties(n), [column]: { [strictly]: position[n] } })),
  };
}

/** One page of a Prisma query. Its cost does not depend on how far into the list it is. */
export async function findPage<Row extends object, Item>(
  { cursor, limit, order }: PageRequest,
  ordering: Ordering,
  find: (args: { after: object; orderBy: Record<string, "asc" | "desc">[]; take: number }) => Promise<Row[]>,
  show: (row: Row, cursor: string) => Item,
): Promise<Page<Item>> {
  const columns = Object.keys(ordering);
  const after = cursor ? beyond(columns, positionOf(cursor, ordering), order) : {};
  const rows = await find({ after, orderBy: columns.map((column) => ({ [column]: order })), take: limit + 1 });
  const cursorOf = (row: Row): string => cursorAt(columns.map((column) => row[column as keyof Row] as string | number));
  const last = rows[limit - 1];
  return {
    items: rows.slice(0, limit).map((row) => show(row, cursorOf(row))),
    next: last && rows.length > limit ? cursorOf(last) : null,
  };
}
