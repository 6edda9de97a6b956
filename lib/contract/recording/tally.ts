import type { Decided } from "../events/catalogue";
import type { Added } from "./observations";

export function nothingAdded(): Added {
  return { incarnations: 0, commitments: 0, effects: 0, alerts: 0, inferred: 0 };
}

export function addUp(total: Added, more: Added): Added {
  for (const kind of Object.keys(total) as (keyof Added)[]) total[kind] += more[kind];
  return total;
}

export function tally(added: Added, events: Decided[]): void {
  for (const { type, data } of events) {
    if (type === "commitment.made") added.commitments++;
    else if (type === "effect.recorded") added.effects++;
    else if (type === "review.opened" && data.kind === "alert") added.alerts++;
    else if (type === "operation.committed") {
      added.incarnations += data.children.length;
      if (data.inferred) added.inferred++;
    }
  }
}
