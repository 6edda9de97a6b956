import { setImmediate as nextTurn } from "node:timers/promises";
import { pipeline, Readable } from "node:stream";
import { stringify } from "csv-stringify";
import { z } from "zod";
import { LIMITS } from "@/lib/contract/limits";
import type { Page } from "../schemas/lineage";
import type { PageQuery } from "./paging";

type PageRequest = PageQuery & { total?: boolean };

export const listFormat = z
  .enum(["json", "csv"])
  .default("json")
  .describe("`csv` gives the whole list for a spreadsheet, whatever `limit` and `cursor` say.");

/** A column's heading, and its cell for an item. */
export type Columns<Item> = Record<string, (item: Item) => string | number | null | undefined>;

type Listing<Item> = { name: string; columns: Columns<Item>; list(page: PageRequest): Promise<Page<Item>> };

/** Reads a page at a time, no faster than the client takes it. */
async function csvResponse<Item>(
  { name, columns, list }: Listing<Item>,
  order: PageRequest["order"],
): Promise<Response> {
  const pageAt = (cursor?: string): Promise<Page<Item>> => list({ cursor, limit: LIMITS.pageSize, order });
  const cells = Object.values(columns);
  async function* rows(opening: Page<Item>): AsyncGenerator<unknown[]> {
    yield Object.keys(columns);
    for (let page = opening; ; page = await pageAt(page.next)) {
      for (const item of page.items) yield cells.map((cell) => cell(item));
      if (page.next === null) return;
      await nextTurn();
    }
  }
  // The first page is read before the answer starts, so that a refusal is still one. The mark makes Excel read UTF-8.
  const csv = stringify({ bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });
  pipeline(Readable.from(rows(await pageAt())), csv, () => {});
  return new Response(Readable.toWeb(csv) as ReadableStream<Uint8Array>, {
    headers: { "content-type": "text/csv; charset=utf-8", "content-disposition": `attachment; filename="${name}.csv"` },
  });
}

/** One page as JSON, or the whole list as CSV. */
export async function pageOrCsv<Item>(
  listing: Listing<Item>,
  { format, cursor, limit, order, total }: PageRequest & { format: "json" | "csv" },
): Promise<Response | { status: 200; body: Page<Item> }> {
  if (format === "csv") return csvResponse(listing, order);
  return { status: 200, body: await listing.list({ cursor, limit, order, total }) };
}
