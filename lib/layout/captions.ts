import { counted } from "@/lib/contract/words";
import type { Incarnation } from "../contract/schema/manifest";
import type { Operation } from "../contract/schema/operations";
import type { GraphNode } from "./graph";
import { LOOKS } from "./operation-looks";
import { countOf, type Item } from "./scene";

/** The one operation that made all that an item stands for, if there is one. */
export function operationOf(item: Item): Operation | null {
  if (item.kind === "incarnation") return item.node.operation;
  if (item.kind === "ghost") return item.ghost.operation;
  const [operation = null, other] = new Set(item.members.map((member) => member.operation));
  return other ? null : operation;
}

export function titleOf(item: Item): string {
  if (item.kind === "incarnation") return item.node.name;
  if (item.kind === "ghost") return item.ghost.observed ? "Promises to assign" : `Flagged ${item.ghost.operation}`;
  const operation = operationOf(item);
  const noun = operation ? LOOKS[operation].children : "incarnations";
  return `${countOf(item).toLocaleString("en-GB")} ${item.kind === "fan" ? "more " : ""}${noun}`;
}

export function captionOf(item: Item): string {
  if (item.kind === "incarnation") return `${item.node.operation} · ${item.node.quiet ? "quiet" : item.node.status}`;
  return item.kind === "ghost" ? "needs a review" : "folded";
}

/** What else is worth knowing of an incarnation at a glance. */
export function remarksOn({ duties, doubts, inferred, missedPreamble }: GraphNode): string[] {
  return [
    duties > 0 && counted(duties, "promise"),
    doubts > 0 && `${doubts} unconfirmed`,
    inferred && "inferred link",
    missedPreamble && "no preamble",
  ].filter((remark) => remark !== false);
}

/** A copy at rest runs no session, so it has missed nothing. */
export function missedPreamble(incarnation: Pick<Incarnation, "preamble" | "status">, hadIdentity: boolean): boolean {
  return hadIdentity && incarnation.preamble === null && incarnation.status !== "passive";
}
