import { type Caller, requireRole, requireUnconfined } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";

/** For what reaches past single lineages. `deed` completes the sentence "… may not". */
export function requireWholeStore(caller: Caller, deed: string): void {
  if (caller.role === "agent") {
    throw new Refusal("forbidden", `An agent's credential may not ${deed}. Use a token.`);
  }
  requireUnconfined(caller, deed);
  if (caller.label) {
    throw new Refusal("forbidden", `A token limited to '${caller.label}' may not ${deed}. Use one without a label.`);
  }
}

export function requireStoreAdmin(caller: Caller, deed: string): void {
  requireRole(caller, "admin", deed);
  requireWholeStore(caller, deed);
}
