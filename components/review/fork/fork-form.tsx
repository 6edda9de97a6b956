"use client";

import type { ReactNode } from "react";
import { shortName } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { Plan } from "@/lib/contract/schema/plan";
import type { Review } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { SkeletonRows } from "../../ui/skeleton";
import { childrenExist, DiagramSection } from "../form/diagram-section";
import { FormFrame } from "../form/form-frame";
import { partiesOf } from "../form/party";
import { UnconfirmedEffects } from "../form/unconfirmed-effects";
import { useBranchColours } from "../form/use-branch-colours";
import { useManifests } from "../form/use-manifests";
import { useOperationForm } from "../form/use-operation-form";
import { proposedName } from "../names";
import { ChildrenEditor } from "./children-editor";
import { DutyTable } from "./duty-table";
import { childrenIn, type ForkFields, forkRequest, newChild } from "./fork-fields";
import { ForkPreview } from "./fork-preview";

function tallyOf({ findings, duties }: Plan): string | undefined {
  const undecided = findings.filter(({ code }) => code === "commitment-unassigned").length;
  if (undecided > 0) return `${undecided} of ${duties.length} undecided`;
  if (findings.length > 0) return `Blocked by ${counted(findings.length, "finding")}`;
  return duties.length > 0 ? `${duties.length} of ${duties.length} decided` : undefined;
}

export function ForkForm({ parent, review }: { parent: Manifest; review?: Review }): ReactNode {
  const asked = review?.request?.type === "fork" ? review.request : undefined;
  const form = useOperationForm<ForkFields>({
    name: review?.id ?? `fork:${parent.principal}`,
    review,
    blank: () => ({
      children: asked
        ? childrenIn(asked)
        : ["A", "B"].map((letter) => newChild(proposedName(`${parent.name} ${letter}`, `Branch ${letter}`))),
      rules: [],
    }),
    requestOf: (fields, plan) => forkRequest(parent.id, fields, plan),
  });
  const { plan, fields } = form;
  const born = childrenExist(form) ? fields.children.map(({ id }) => id) : [];
  const colourOf = useBranchColours(parent.lineageId, [parent.id, ...born]);
  const parties = partiesOf(fields.children, colourOf);
  const ancestors = useManifests(parent.parents.slice(0, 4)).data ?? [];
  const childrenEditor = <ChildrenEditor form={form} parties={parties} parentRole={parent.role} />;

  return (
    <FormFrame
      form={form}
      heading={{
        lineageId: parent.lineageId,
        parentId: parent.id,
        title: `Fork ${shortName(parent.name)}`,
        description: "It ends here, and its children go on as separate branches. Every promise needs an owner.",
      }}
      verb={review?.origin === "observed" ? "Assign" : "Fork"}
      tally={plan && tallyOf(plan)}
      incomplete={fields.children.some(({ name }) => !name.trim()) && "Name every child first."}
      diagram={<DiagramSection form={form} parents={[parent]} ancestors={ancestors} />}
      preview={(compiled) => (
        <ForkPreview
          plan={compiled}
          parent={{ id: parent.id, name: parent.name, colour: colourOf(parent.id) }}
          parties={parties}
          real={childrenExist(form)}
        />
      )}
    >
      {/* A reviewer comes for the duties. Whoever starts a fork names the children first. */}
      {!review && childrenEditor}
      <UnconfirmedEffects form={form} />
      {plan ? (
        <DutyTable form={form} plan={plan} parties={parties} />
      ) : (
        !form.closed && !form.problem && <SkeletonRows />
      )}
      {review && childrenEditor}
    </FormFrame>
  );
}
