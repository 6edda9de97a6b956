import { z } from "zod";
import type { Endpoint } from "@/lib/api/frame/endpoint";
import { whoMayCall } from "@/lib/api/frame/openapi";
import { EVENT_SCHEMAS } from "@/lib/contract/events/catalogue";
import { REFUSALS } from "@/lib/contract/refusal";

const code = (text: string): string => `\`${text}\``;

function table(heads: string[], rows: string[][]): string {
  const lines = [heads, heads.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

export function routeTable(endpoints: readonly Endpoint[]): string {
  const rows = endpoints
    .toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path))
    .map((endpoint) => {
      const { method, path, summary, query } = endpoint;
      const names = Object.keys(query?.shape ?? {});
      const shown = names.includes("cursor") ? names.filter((name) => !/^(cursor|limit|order)$/.test(name)) : names;
      const parameters = [...shown.map(code), ...(names.includes("cursor") ? ["paging"] : [])];
      return [code(`${method} ${path}`), summary, whoMayCall(endpoint), parameters.join(", ")];
    });
  return table(["Route", "What it does", "Who", "Query"], rows);
}

/** The fields of each member of a union whose `type` tells them apart. */
export function fieldTable(union: { options: readonly z.ZodObject[] }): string {
  const rows = union.options.map(({ shape: { type, ...fields } }) => {
    const named = (optional: boolean): string =>
      Object.keys(fields)
        .filter((name) => z.safeParse(fields[name], undefined).success === optional)
        .map(code)
        .join(", ");
    return [code(String((type as z.ZodLiteral).value)), named(false), named(true)];
  });
  return table(["`type`", "Required", "Optional"], rows);
}

export function refusalTable(): string {
  const rows = Object.entries(REFUSALS).map(([name, [status, meaning]]) => [String(status), code(name), meaning]);
  return table(["Status", "`code`", "Meaning"], rows);
}

export function eventTable(): string {
  const rows = Object.entries(EVENT_SCHEMAS).map(([type, { description = "", shape }]) => {
    const fields = Object.entries<z.ZodType>(shape).map(([name, field]) =>
      code(field instanceof z.ZodOptional ? `${name}?` : name),
    );
    return [code(type), description, fields.join(", ")];
  });
  return table(["`type`", "Meaning", "Fields of `data`"], rows);
}
