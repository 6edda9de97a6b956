import { useRouter } from "next/navigation";
import { useState } from "react";
import type { OperationAnswer } from "@/lib/contract/schema/plan";
import { api, asProblem, refreshAll } from "../../api";
import { toast } from "../../ui/toast";
import { type Action, useAction } from "../../use-action";
import { recordLink } from "../links";
import { useAfterDecision } from "../next-review";
import type { FormState } from "./use-operation-form";
import { dryRun } from "./use-plan";

type Submission = Pick<Action, "busy" | "problem"> & { submit: () => void; reject: () => void };

export function useSubmission(form: FormState): Submission {
  const { review, plan } = form;
  const router = useRouter();
  const afterDecision = useAfterDecision();
  const { run, busy, problem } = useAction();
  const [leaving, setLeaving] = useState(false);

  async function decide(outcome: string, body: unknown): Promise<void> {
    if (!review) return;
    try {
      await api(`/reviews/${review.id}/decision`, { body });
    } catch (error) {
      form.recompile();
      // The new plan says what changed, and better than the refusal does.
      if (asProblem(error).code === "stale-basis") return;
      throw error;
    }
    form.forget();
    await afterDecision(review, outcome);
  }

  async function operate(): Promise<void> {
    const { real, preview } = form.calls();
    // An operation carries no basis, so look once more before recording what the person has not seen.
    const now = await dryRun(preview);
    if (now.basis !== plan?.basis || now.verdict !== plan.verdict) return form.recompile();

    const answer = await api<OperationAnswer>(real.path, { body: real.body });
    const { children } = answer.plan;
    form.forget();
    if (answer.outcome === "review") {
      toast("Sent for review");
      router.replace(`/reviews/${answer.reviewId}`);
    } else if (children[0]) {
      router.replace(recordLink(children[0]));
    }
    void refreshAll();
    setLeaving(true);
  }

  return {
    busy: busy || leaving,
    problem,
    submit: () => void run(review ? () => decide("Approved", form.calls().real.body) : operate),
    reject: () => void run(() => decide("Rejected", { decision: "reject", reason: form.reason.trim() })),
  };
}
