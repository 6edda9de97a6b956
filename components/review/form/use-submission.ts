import { useRouter } from "next/navigation";
import { useState } from "react";
import type { Input } from "@/lib/client/routes";
import { asProblem, refreshAll } from "../../api";
import { toast } from "../../ui/toast";
import { type Action, useAction } from "../../use-action";
import { useSendOnce } from "../../use-send-once";
import { useAfterDecision } from "../desk/next-review";
import { recordLink } from "../links";
import type { FormState } from "./use-operation-form";

type Submission = Pick<Action, "busy" | "problem"> & { submit: () => void; reject: () => void };

export function useSubmission(form: FormState): Submission {
  const { review } = form;
  const router = useRouter();
  const afterDecision = useAfterDecision();
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const [leaving, setLeaving] = useState(false);

  /** Null if the facts have changed. The new plan then says how, and better than the refusal does. */
  async function unlessStale<Answer>(call: Promise<Answer>): Promise<Answer | null> {
    try {
      return await call;
    } catch (error) {
      // The next plan shows whether it was recorded after all, by this call or by someone else's.
      form.recompile();
      if (asProblem(error).code === "stale-basis") return null;
      throw error;
    }
  }

  async function decide(outcome: string, input: Input<"POST /reviews/{id}/decision">): Promise<void> {
    if (!review || !(await unlessStale(sendOnce("POST /reviews/{id}/decision", input)))) return;
    form.forget();
    await afterDecision(review, outcome);
  }

  async function operate(input: Input<"POST /operations">): Promise<void> {
    // This keeps the draft, and with it the child's id, through a reload.
    form.setReason(form.reason);
    const answer = await unlessStale(sendOnce("POST /operations", input));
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

  async function submit(): Promise<void> {
    const { route, input } = form.call();
    await (route === "POST /operations" ? operate(input) : decide("Approved", input));
  }

  async function reject(): Promise<void> {
    if (!review) return;
    await decide("Rejected", { params: { id: review.id }, body: { decision: "reject", reason: form.reason.trim() } });
  }

  return { busy: busy || leaving, problem, submit: () => void run(submit), reject: () => void run(reject) };
}
