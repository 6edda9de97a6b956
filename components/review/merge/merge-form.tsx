"use client";

import { distinctNames } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { Plan } from "@/lib/contract/schema/plan";
import type { Review } from "@/lib/contract/schema/reviews";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { Field, Input } from "../../ui/field";
import { SkeletonRows } from "../../ui/skeleton";
import { listOf } from "../../words";
import { childrenExist, DiagramSection } from "../form/diagram-section";
import { FormFrame } from "../form/form-frame";
import { partiesOf } from "../form/party";
import { PreviewGraph } from "../form/preview-graph";
import { UnconfirmedEffects } from "../form/unconfirmed-effects";
import { useBranchColours } from "../form/use-branch-colours";
import { useOperationForm } from "../form/use-operation-form";
import { proposedName } from "../names";
import { newId } from "../new-id";
import { fatesBegunIn, type MergeFields, mergeRequest, resolutionsOf, unfinishedIn } from "./merge-fields";
import { MergeQuestions } from "./merge-questions";
import { MergedManifest } from "./merged-manifest";

type Props = {
  parentIds: string[];
  /** The manifests of the first few parents: enough to draw. */
  parents: [Manifest, ...Manifest[]];
  review?: Review;
};

function tallyOf(plan: Plan, { answers }: MergeFields): string {
  const begun = (id: string): boolean =>
    Boolean(
      unfinishedIn(
        answers.filter(({ finding }) => finding === id),
        plan,
      ),
    );
  return `${plan.settled.filter(({ id }) => !begun(id)).length} of ${plan.settled.length + plan.findings.length} settled`;
}

export function MergeForm({ parentIds, parents, review }: Props): ReactNode {
  const names = parents.map(({ name }) => name);
  const form = useOperationForm<MergeFields>({
    name: review?.id ?? `merge:${parents.map(({ principal }) => principal).sort()}:${parentIds.length}`,
    review,
    blank: () => ({ childId: newId(), name: proposedName(names.join(" + "), "Merged"), answers: [] }),
    begunIn: fatesBegunIn,
    requestOf(fields, plan, reason) {
      const select = parents.find(({ principal }) => principal === fields.selectedBranch)?.id;
      return mergeRequest(parentIds, select ? { ...fields, authority: { select } } : fields, plan, reason);
    },
  });
  const { plan, fields } = form;
  const unfinished = plan && unfinishedIn(fields.answers, plan);
  const divergence = plan?.divergence;
  const atFork = useApi(
    "GET /incarnations/{id}",
    divergence ? { params: { id: divergence.from }, query: { asOf: divergence.seq } } : null,
  ).data;
  const drawn = [...parents, ...((childrenExist(form) && plan?.children) || [])];
  const colourOf = useBranchColours(
    parents[0].lineageId,
    drawn.map(({ id }) => id),
  );
  const colourOfBranch = (branch: string): string =>
    colourOf(drawn.find(({ principal }) => principal === branch)?.id ?? branch);
  const parties = partiesOf(
    parents.map(({ principal, name }) => ({ id: principal, name })),
    colourOfBranch,
  );
  const asked = review?.request?.type === "merge" ? (review.request.resolutions ?? []) : [];

  return (
    <FormFrame
      form={form}
      heading={{
        lineageId: parents[0].lineageId,
        parentId: parents[0].id,
        title: `Merge ${parentIds.length > parents.length ? `${parentIds.length} branches` : listOf(distinctNames(names))}`,
        description: "They end here, and one agent goes on with all that they owe.",
      }}
      verb="Merge"
      tally={plan && tallyOf(plan, fields)}
      incomplete={unfinished ?? (!review && !fields.name.trim() && "Name the merged agent first.")}
      needsReason={plan && resolutionsOf(fields.answers, plan, "").some(({ reason }) => !reason)}
      diagram={<DiagramSection form={form} parents={parents} ancestors={atFork ? [atFork] : []} />}
      preview={(compiled) => (
        <PreviewGraph
          parents={parties}
          successors={compiled.children.map((manifest) => ({
            party: { id: manifest.id, name: manifest.name, colour: colourOfBranch(manifest.principal) },
            manifest,
          }))}
          real={childrenExist(form)}
          describe={(manifest) => (
            <MergedManifest
              plan={compiled}
              manifest={manifest}
              resolutions={[...(form.closed ? [] : resolutionsOf(fields.answers, compiled, "")), ...asked]}
            />
          )}
        />
      )}
    >
      {!review && (
        <Field label="Name of the merged agent" className="max-w-sm">
          <Input required value={fields.name} onChange={({ target }) => form.edit({ name: target.value })} />
        </Field>
      )}
      <UnconfirmedEffects form={form} />
      {plan ? (
        <MergeQuestions form={form} plan={plan} parties={parties} atFork={atFork} />
      ) : (
        !form.closed && !form.problem && <SkeletonRows />
      )}
    </FormFrame>
  );
}
