"use client";

import type { ReactNode } from "react";
import type { SWRResponse } from "swr";
import type { StemmaError } from "@/lib/client/errors";
import type { Review } from "@/lib/contract/schema/reviews";
import { useApi } from "../api";
import { InFleet } from "../fleet/mention";
import { Page } from "../ui/page";
import { ActReview } from "./act/act-review";
import { AlertReview } from "./alert-review";
import { RuleReview } from "./desk/rule-review";
import { ForkForm } from "./fork/fork-form";
import { MOST_DRAWN, useManifests } from "./form/use-manifests";
import { LoadingForm } from "./loading-form";
import { ClashForm } from "./merge/clash-form";
import { MergeForm } from "./merge/merge-form";
import { ReviewHeading } from "./review-heading";

function parentsOf(request: Review["request"] | undefined): string[] {
  if (!request) return [];
  return request.type === "fork" ? [request.parent] : request.parents;
}

function ReviewForm({
  reading: { data: review, error, mutate },
}: {
  reading: SWRResponse<Review, StemmaError>;
}): ReactNode {
  const parentIds = parentsOf(review?.request);
  const manifests = useManifests(parentIds.slice(0, MOST_DRAWN));
  const [parent, ...others] = manifests.data ?? [];

  if (review?.alert) return <AlertReview review={review} alert={review.alert} />;
  if (review?.act) return <ActReview review={review} act={review.act} />;
  if (review?.rule) return <RuleReview review={review} rule={review.rule} />;
  if (review?.kind === "clash") return <ClashForm review={review} />;
  if (review && !review.request) {
    return (
      <Page>
        <ReviewHeading review={review} />
      </Page>
    );
  }
  if (!review || !parent) {
    return (
      <LoadingForm
        problem={error ?? manifests.error}
        onRetry={error ? mutate : manifests.mutate}
        back={{ href: "/reviews", label: "Back to the reviews" }}
      />
    );
  }
  if (review.kind === "fork") return <ForkForm parent={parent} review={review} />;
  return <MergeForm parentIds={parentIds} parents={[parent, ...others]} review={review} />;
}

/** Others may take it, comment on it or decide it. */
const whileOpen = (review: Review | undefined): number => (review?.status === "open" ? 15_000 : 0);

export function ReviewScreen({ id }: { id: string }): ReactNode {
  const reading = useApi(
    "GET /reviews/{id}",
    { params: { id }, query: { brief: true } },
    { refreshInterval: whileOpen },
  );
  return (
    <InFleet value={reading.data?.fleetId ?? null}>
      <ReviewForm reading={reading} />
    </InFleet>
  );
}
