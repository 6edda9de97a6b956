/** What can be traced through a graph. As in a URL, it is "commitment:<id>", "preference:<proposition>" or "effect:<key>". */
export const TRACE_PATTERN = /^(commitment|preference|effect):([^]+)$/;

export type Subject = { kind: "commitment" | "preference" | "effect"; ref: string; scope: string };

export function parseSubject(text: string | null | undefined, scope?: string | null): Subject | null {
  const [, kind, ref] = TRACE_PATTERN.exec(text ?? "") ?? [];
  return kind && ref ? { kind: kind as Subject["kind"], ref, scope: scope ?? "*" } : null;
}

/** "ancestors:<id>", "descendants:<id>", or "between:<id>,<id>" for the paths from their common ancestor. */
export const FOCUS_PATTERN = /^(?:(ancestors|descendants):([^,]+)|(between):([^,]+),([^,]+))$/;

export type Focus = { kind: "ancestors" | "descendants"; id: string } | { kind: "between"; ids: [string, string] };

export function parseFocus(text: string | null | undefined): Focus | null {
  const [, kind, id, , a, b] = FOCUS_PATTERN.exec(text ?? "") ?? [];
  if (a && b) return { kind: "between", ids: [a, b] };
  return id ? { kind: kind as "ancestors" | "descendants", id } : null;
}
