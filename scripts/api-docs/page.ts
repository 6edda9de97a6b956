import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { withOpenApi } from "@/lib/api/frame/api";
import { endpoints } from "@/lib/api/routes";
import { commandSchema } from "@/lib/contract/schema/commands";
import { postedOperationSchema } from "@/lib/contract/schema/operations";
import { eventTable, fieldTable, refusalTable, routeTable } from "./tables";

const docsPage = (name: string): string => fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));

export const API_PAGE = docsPage("api.md");
export const EVENTS_PAGE = docsPage("events.md");

/** The page as it should be: its prose as written, and the tables between its markers made from the code. */
async function withTables(path: string, tables: Record<string, string>): Promise<string> {
  let page = readFileSync(path, "utf8");
  for (const [name, table] of Object.entries(tables)) {
    const markers = new RegExp(`(<!-- generated: ${name} -->)[^]*?(<!-- end -->)`);
    if (!markers.test(page)) throw new Error(`${path} has lost the markers of its table of ${name}.`);
    page = page.replace(markers, (_, start: string, end: string) => `${start}\n\n${table}\n\n${end}`);
  }
  return format(page, { ...(await resolveConfig(path)), filepath: path });
}

export function currentApiPage(): Promise<string> {
  return withTables(API_PAGE, {
    routes: routeTable(withOpenApi(endpoints)),
    operations: fieldTable(postedOperationSchema),
    commands: fieldTable(commandSchema),
    refusals: refusalTable(),
  });
}

export function currentEventsPage(): Promise<string> {
  return withTables(EVENTS_PAGE, { events: eventTable() });
}
