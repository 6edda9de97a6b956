"use client";

import type { ReactNode } from "react";
import type { Operation } from "@/lib/contract/schema/operations";
import { ForkForm } from "./fork/fork-form";
import { MOST_DRAWN, useManifests } from "./form/use-manifests";
import { explorerLink } from "./links";
import { LoadingForm } from "./loading-form";
import { MergeForm } from "./merge/merge-form";
import { CopyForm } from "./single/copy-form";
import { DelegateForm } from "./single/delegate-form";
import { HandoffForm } from "./single/handoff-form";
import { ResetForm } from "./single/reset-form";

const FORMS = { fork: ForkForm, reset: ResetForm, copy: CopyForm, delegate: DelegateForm, handoff: HandoffForm };

type Props = { lineageId: string; operation: Exclude<Operation, "activate">; parentIds: string[] };

/** An operation's form, opened from live nodes. */
export function OperationScreen({ lineageId, operation, parentIds }: Props): ReactNode {
  const { data, error, mutate } = useManifests(parentIds.slice(0, MOST_DRAWN));
  const [parent, ...others] = data ?? [];
  if (!parent) {
    return (
      <LoadingForm
        problem={error}
        onRetry={mutate}
        back={{ href: explorerLink(lineageId), label: "Back to the explorer" }}
      />
    );
  }
  if (operation === "merge") return <MergeForm parentIds={parentIds} parents={[parent, ...others]} />;
  const Form = FORMS[operation];
  return <Form parent={parent} />;
}
