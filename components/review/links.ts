import type { Operation } from "@/lib/contract/schema/operations";
import { withQuery } from "../api";

export function explorerLink(lineageId: string, node?: string): string {
  return withQuery(`/lineages/${encodeURIComponent(lineageId)}`, { node });
}

export function formLink(lineageId: string, operation: Exclude<Operation, "activate">, parents: string[]): string {
  const query = { [operation === "merge" ? "parents" : "parent"]: parents.join(",") };
  return withQuery(`${explorerLink(lineageId)}/${operation}`, query);
}
