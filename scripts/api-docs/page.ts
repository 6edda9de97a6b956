import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { endpoints } from "@/app/api/v1/_endpoints";
import { commandSchema } from "@/lib/contract/schema/commands";
import { operationSchema } from "@/lib/contract/schema/operations";
import { withOpenApi } from "@/lib/http/api";
import { fieldTable, refusalTable, routeTable } from "./tables";

export const API_PAGE = fileURLToPath(new URL("../../docs/api.md", import.meta.url));

/** The page as it should be: its prose as written, and the tables between its markers made from the code. */
export async function currentApiPage(): Promise<string> {
  const tables = {
    routes: routeTable(withOpenApi(endpoints)),
    operations: fieldTable(operationSchema),
    commands: fieldTable(commandSchema),
    refusals: refusalTable(),
  };
  let page = readFileSync(API_PAGE, "utf8");
  for (const [name, table] of Object.entries(tables)) {
    const markers = new RegExp(`(<!-- generated: ${name} -->)[^]*?(<!-- end -->)`);
    if (!markers.test(page)) throw new Error(`${API_PAGE} has lost the markers of its table of ${name}.`);
    page = page.replace(markers, (_, start: string, end: string) => `${start}\n\n${table}\n\n${end}`);
  }
  return format(page, { ...(await resolveConfig(API_PAGE)), filepath: API_PAGE });
}
