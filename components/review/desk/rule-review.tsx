"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useRoleNeeded } from "@/components/caller";
import { fleetLink } from "@/components/fleet/links";
import { Card, CardBody } from "@/components/ui/card";
import { Page } from "@/components/ui/page";
import { withQuery } from "@/components/with-query";
import { changeInWords } from "@/lib/contract/reviews/policy-change";
import type { Review } from "@/lib/contract/schema/reviews";
import { explorerLink } from "../links";
import { ReviewHeading } from "../review-heading";
import { Comments } from "./comments";
import { RuleTrialList } from "./rule-trial";
import { YesOrNoBar } from "./yes-or-no-bar";

/** A rule that a reviewer has proposed. */
export function RuleReview({ review, rule }: { review: Review; rule: NonNullable<Review["rule"]> }): ReactNode {
  const notAdmin = useRoleNeeded("admin", "publish policy");
  const policyPage = review.fleetId
    ? fleetLink(review.fleetId, { tab: "policy" })
    : withQuery(explorerLink(review.lineageId), { tab: "policy" });
  return (
    <>
      <Page narrow>
        <ReviewHeading review={review} />
        <Card>
          <CardBody className="flex flex-col gap-1 text-[0.9375rem]/6 font-medium wrap-anywhere">
            {changeInWords(rule.change).map((words) => (
              <p key={words}>{words}.</p>
            ))}
          </CardBody>
          <p className="border-t px-4 py-3 text-muted">
            It comes from{" "}
            <Link href={`/reviews/${rule.from}`} className="link">
              this decision
            </Link>
            , and goes ahead of the other rules in{" "}
            <Link href={policyPage} className="link">
              the {review.fleetId ? "fleet’s" : "lineage’s"} policy
            </Link>
            .
          </p>
        </Card>
        <RuleTrialList from={rule.from} change={rule.change} />
        <Comments review={review} />
      </Page>
      <YesOrNoBar review={review} verb="Publish" done="Published" forbidden={notAdmin} />
    </>
  );
}
