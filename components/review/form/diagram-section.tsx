"use client";

import { type ReactNode, useDeferredValue } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { Card } from "../../ui/card";
import { MermaidDiagram } from "../../ui/mermaid-diagram";
import { Section } from "../../ui/page";
import { neighbourhoodDiagram } from "./neighbourhood";
import type { FormState } from "./use-operation-form";

/** Whether the plan's children are in the log already. */
export function childrenExist({ review }: FormState): boolean {
  return review?.status === "approved" || review?.origin === "observed";
}

type Props = { form: FormState; parents: Manifest[]; ancestors: Manifest[] };

export function DiagramSection({ form, parents, ancestors }: Props): ReactNode {
  const { plan } = form;
  const source = useDeferredValue(
    plan && neighbourhoodDiagram({ plan, parents, ancestors, real: childrenExist(form) }),
  );
  return source && <Diagram source={source} />;
}

export function Diagram({ source }: { source: string }): ReactNode {
  return (
    <Section title="Diagram" description="Ready to paste into a pull request.">
      <Card className="p-4">
        <MermaidDiagram source={source} />
      </Card>
    </Section>
  );
}
