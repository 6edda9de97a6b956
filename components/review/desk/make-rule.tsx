"use client";

import { Scale } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { refreshAll, useApi } from "@/components/api";
import { AmountField } from "@/components/policy/amount-field";
import { ForkRules, PreferenceRules } from "@/components/policy/operation-rules";
import { readChange, type Unfinished } from "@/components/policy/policy-text";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import { useDraft } from "@/components/use-draft";
import { useSendOnce } from "@/components/use-send-once";
import { changeInWords } from "@/lib/contract/reviews/policy-change";
import type { PolicyChange } from "@/lib/contract/schema/policy";
import type { Review } from "@/lib/contract/schema/reviews";
import { RuleTrialList } from "./rule-trial";

type Props = { review: Review; suggested: PolicyChange };

function RuleForm({ review: { id, decision }, suggested }: Props): ReactNode {
  const { draft, edit, forget } = useDraft<{ change: Unfinished & Pick<PolicyChange, "approveAbove">; reason: string }>(
    `rule:${id}`,
    () => ({
      change: suggested,
      reason: decision?.reason ?? "",
    }),
  );
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const router = useRouter();
  const { change, reason } = draft;
  const { approveAbove } = change;
  const set = (fields: typeof change): void => edit({ change: { ...change, ...fields } });
  const checked = readChange(change);

  async function propose(): Promise<void> {
    if (!checked.ok) throw new Error(checked.message);
    const { reviewId } = await sendOnce("POST /reviews/{id}/rule", {
      params: { id },
      body: { change: checked.value, reason },
    });
    forget();
    toast("Proposed. It is in force once an admin publishes it.");
    router.push(`/reviews/${reviewId}`);
    await refreshAll();
  }

  return (
    <>
      <div className="@container flex flex-col gap-4">
        {suggested.forkRules && <ForkRules rules={change.forkRules} onChange={(forkRules) => set({ forkRules })} />}
        {suggested.preferenceRules && (
          <PreferenceRules rules={change.preferenceRules} onChange={(preferenceRules) => set({ preferenceRules })} />
        )}
        {approveAbove && (
          <AmountField
            label={`Ask a person about ${approveAbove.action} above, in ${approveAbove.amount.unit}`}
            value={approveAbove.amount.value}
            onChange={(value) => set({ approveAbove: { ...approveAbove, amount: { ...approveAbove.amount, value } } })}
          />
        )}
        <Notice tone={checked.ok ? "info" : "warn"}>
          {checked.ok ? changeInWords(checked.value).map((words) => <p key={words}>{words}.</p>) : checked.message}
        </Notice>
      </div>
      <RuleTrialList from={id} change={checked.ok ? checked.value : null} />
      <Field label="Why, for the admin">
        <Input value={reason} onChange={({ target }) => edit({ reason: target.value })} />
      </Field>
      <DialogActions problem={problem}>
        <Button variant="primary" busy={busy} onClick={() => run(propose)}>
          Propose it
        </Button>
      </DialogActions>
    </>
  );
}

/** Offered on an approved review whose decision a rule of the policy can stand for. */
export function MakeRule({ review }: { review: Review }): ReactNode {
  const suggested = useApi("GET /reviews/{id}/rule", { params: { id: review.id } }).data?.change;
  if (!suggested) return null;
  return (
    <Dialog
      wide
      title="Make this a rule"
      description="You propose it, and an admin publishes it."
      trigger={
        <Button size="sm">
          <Scale aria-hidden /> Make this a rule
        </Button>
      }
    >
      <RuleForm review={review} suggested={suggested} />
    </Dialog>
  );
}
