import { shortName } from "@/lib/contract/names";
import type { Incarnation } from "@/lib/contract/schema/manifest";
import type { Plan } from "@/lib/contract/schema/plan";
import { counted } from "@/lib/contract/words";
import { mermaidLabel, mermaidTitle } from "@/lib/exporters/mermaid-text";
import { listOf } from "../../words";
import { MOST_DRAWN } from "./use-manifests";

type Node = Pick<Incarnation, "id" | "name" | "operation" | "parents">;

type Neighbourhood = {
  plan: Pick<Plan, "operation" | "children" | "findings">;
  parents: Node[];
  /** What the parents came from: a fork's grandparents, or where a merge's parents parted. */
  ancestors: Node[];
  /** The children exist, so their edges are solid. */
  real: boolean;
};

/** A fork or merge and what surrounds it, as a Mermaid flowchart. */
export function neighbourhoodDiagram({ plan, parents, ancestors, real }: Neighbourhood): string {
  const title = `${plan.operation} of ${listOf(parents.map(({ name }) => name))}`;
  const lines = [mermaidTitle(title)];
  const earlier = ancestors.filter(({ id }) => !parents.some((parent) => parent.id === id));

  earlier.forEach(({ name }, index) => lines.push(`a${index}(${mermaidLabel(shortName(name))})`));
  parents.forEach((parent, index) => {
    lines.push(`p${index}(${mermaidLabel(shortName(parent.name))})`);
    earlier.forEach(({ id }, from) => {
      const step = parent.parents.includes(id) ? parent.operation : "later";
      lines.push(`a${from} -->|${step}| p${index}`);
    });
  });

  const open = new Set(plan.findings.map(({ ref }) => ref));
  plan.children.slice(0, MOST_DRAWN).forEach(({ name, commitments }, index) => {
    const owed = commitments.filter(({ id, holding }) => holding !== "service" && !open.has(id));
    const own = owed.length < commitments.length ? " of its own" : "";
    const owes = `owes ${owed.length > 0 ? counted(owed.length, "promise") : "nothing"}${own}`;
    lines.push(`c${index}(${mermaidLabel(shortName(name), owes)})`);
    parents.forEach((_, from) => lines.push(`p${from} ${real ? "-->" : "-.->"}|${plan.operation}| c${index}`));
    if (!real) lines.push(`style c${index} stroke-dasharray: 4 3`);
  });
  if (plan.children.length > MOST_DRAWN) {
    lines.push(`p0 -.-> more(${mermaidLabel(`${plan.children.length - MOST_DRAWN} more`)})`);
  }
  return ["flowchart LR", ...lines].join("\n  ");
}
