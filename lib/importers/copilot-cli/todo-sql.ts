// The agent keeps its todos by writing SQL. A history's SQL is never run, so only the plain statements are understood.
import { excerpt } from "@/lib/contract/recording/excerpt";

export type TodoRow = { id: string; title: string; status: string };

export type Filter = { column: "id" | "status"; values: string[]; negated: boolean };

export type TodoChange =
  | { kind: "insert"; row: TodoRow; replaces: boolean }
  /** Without a status, the rows are deleted. */
  | { kind: "set"; filters: Filter[]; status: string | undefined }
  | { kind: "unclear" };

const LITERAL_OR_COMMENT = /'([^']*(?:''[^']*)*)'|"([^"]*)"|--.*/g;
const LONGEST_QUERY = 200_000;
const CHANGE = /^(?:(?:insert|replace)(?: or \w+)? into|update|delete from) todos\b/;
const INSERT = /^(insert or replace|replace|insert(?: or \w+)?) into todos ?\(([\w, ]+)\) ?values ?\((.*)\)$/;
const UPDATE = /^update todos set (.*?)(?: where (.*))?$/;
const DELETE = /^delete from todos(?: where (.*))?$/;
const CONDITION = /^(id|status) ?(=|!=|<>|in|not in) ?\(?([$\d, ]+)\)?$/;
const UNCLEAR: TodoChange[] = [{ kind: "unclear" }];

export function todoChangesIn(query: string): TodoChange[] {
  if (!/\btodos\b/i.test(query)) return [];
  if (query.length > LONGEST_QUERY) return UNCLEAR;
  // Each text becomes $ and its number, so that what it holds cannot be taken for SQL.
  const texts: string[] = [];
  const bare = query.replace(LITERAL_OR_COMMENT, (_, single?: string, double?: string) => {
    const text = single?.replaceAll("''", "'") ?? double;
    return text === undefined ? " " : `$${texts.push(text) - 1}`;
  });
  const valueOf = (token = ""): string | undefined => {
    const [, mark, digits] = /^ ?(\$?)(\d+) ?$/.exec(token) ?? [];
    return excerpt((mark ? texts[Number(digits)] : digits) ?? "") || undefined;
  };
  return bare
    .toLowerCase()
    .replace(/\s+/g, " ")
    .split(";")
    .map((statement) => statement.trim())
    .filter((statement) => CHANGE.test(statement))
    .flatMap((statement) => inserted(statement, valueOf) ?? changed(statement, valueOf) ?? UNCLEAR);
}

type ValueOf = (token: string | undefined) => string | undefined;

function inserted(statement: string, valueOf: ValueOf): TodoChange[] | undefined {
  const [, verb, names, tuples] = INSERT.exec(statement) ?? [];
  if (!verb || !names || !tuples) return undefined;
  const columns = names.split(",").map((name) => name.trim());
  const places = ["id", "title", "status"].map((name) => columns.indexOf(name));
  return tuples.split(/\) ?, ?\(/).flatMap((tuple): TodoChange[] => {
    const values = tuple.split(",");
    const [id, title, status = "pending"] = places.map((place) => valueOf(values[place]));
    if (!id || !title || values.length !== columns.length) return UNCLEAR;
    return [{ kind: "insert", row: { id, title, status }, replaces: verb.endsWith("replace") }];
  });
}

function changed(statement: string, valueOf: ValueOf): TodoChange[] | undefined {
  const [update, deletion] = [UPDATE.exec(statement), DELETE.exec(statement)];
  if (!update && !deletion) return undefined;
  const assigned = /(?:^|,) ?status ?=([^,]*)/.exec(update?.[1] ?? "");
  if (update && !assigned) return [];
  const status = valueOf(assigned?.[1]);
  if (update && !status) return undefined;

  const filters: Filter[] = [];
  for (const condition of (update?.[2] ?? deletion?.[1])?.split(" and ") ?? []) {
    const [, column, operator, list] = CONDITION.exec(condition) ?? [];
    if (!list) return undefined;
    const values = list.split(",").flatMap((token) => valueOf(token) ?? []);
    filters.push({ column: column === "id" ? "id" : "status", values, negated: operator !== "=" && operator !== "in" });
  }
  return [{ kind: "set", filters, status }];
}
