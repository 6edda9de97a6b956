"use client";

import { type ReactNode, useDeferredValue } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { Card, CardBody } from "../../ui/card";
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
  if (!source) return null;
  return (
    <Section title="Diagram" description="Ready to paste into a pull request.">
      <Card>
        <CardBody>
          <MermaidDiagram source={source} />
        </CardBody>
      </Card>
    </Section>
  );
}
