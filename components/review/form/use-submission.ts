import { useRouter } from "next/navigation";
import { useState } from "react";
import type { OperationAnswer } from "@/lib/contract/schema/plan";
import { api, asProblem, refreshAll } from "../../api";
import { toast } from "../../ui/toast";
import { type Action, useAction } from "../../use-action";
import { recordLink } from "../links";
import { useAfterDecision } from "../next-review";
import type { Call } from "./calls";
import type { FormState } from "./use-operation-form";

type Submission = Pick<Action, "busy" | "problem"> & { submit: () => void; reject: () => void };

export function useSubmission(form: FormState): Submission {
  const { review } = form;
  const router = useRouter();
  const afterDecision = useAfterDecision();
  const { run, busy, problem } = useAction();
  const [leaving, setLeaving] = useState(false);

  /** Null if the facts have changed. The new plan then says how, and better than the refusal does. */
  async function send<Answer>({ path, body }: Call): Promise<Answer | null> {
    try {
      return await api<Answer>(path, { body });
    } catch (error) {
      if (review || asProblem(error).code === "stale-basis") form.recompile();
      if (asProblem(error).code === "stale-basis") return null;
      throw error;
    }
  }

  async function decide(outcome: string, body: unknown): Promise<void> {
    if (!review || !(await send({ path: `/reviews/${review.id}/decision`, body }))) return;
    form.forget();
    await afterDecision(review, outcome);
  }

  async function operate(): Promise<void> {
    const answer = await send<OperationAnswer>(form.call());
    if (!answer) return;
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
    submit: () => void run(review ? () => decide("Approved", form.call().body) : operate),
    reject: () => void run(() => decide("Rejected", { decision: "reject", reason: form.reason.trim() })),
  };
}
