import type { Incarnation } from "@/lib/contract/schema/manifest";
import type { Operation } from "@/lib/contract/schema/operations";
import { withQuery } from "../with-query";

export function explorerLink(lineageId: string, node?: string): string {
  return withQuery(`/lineages/${encodeURIComponent(lineageId)}`, { node });
}

export function recordLink({ id, lineageId, operation }: Pick<Incarnation, "id" | "lineageId" | "operation">): string {
  return withQuery(`${explorerLink(lineageId)}/${operation}`, { made: id });
}

export function formLink(lineageId: string, operation: Exclude<Operation, "activate">, parents: string[]): string {
  const query = { [operation === "merge" ? "parents" : "parent"]: parents.join(",") };
  return withQuery(`${explorerLink(lineageId)}/${operation}`, query);
}
