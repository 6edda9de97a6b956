"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { counted } from "@/lib/contract/words";
import { asProblem } from "../../api";
import { useRoleNeeded } from "../../caller";
import { Button } from "../../ui/button";
import { Input } from "../../ui/field";
import { ProblemNotice } from "../../ui/problem-notice";
import { toast } from "../../ui/toast";
import { useAction } from "../../use-action";
import { acknowledge } from "../alert-review";

type Props = { ids: string[]; onClear: () => void; onChanged: () => Promise<unknown> };

export function AcknowledgeBar({ ids, onClear, onChanged }: Props): ReactNode {
  const [reason, setReason] = useState("");
  const { run, busy, problem } = useAction();
  const notReviewer = useRoleNeeded("reviewer", "acknowledge alerts");

  async function acknowledgeAll(): Promise<void> {
    for (const id of ids) {
      await acknowledge(id, reason).catch((error: unknown) => {
        if (asProblem(error).code !== "review-closed") throw error;
      });
    }
    toast(`Acknowledged ${counted(ids.length, "alert")}`);
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    void run(() => acknowledgeAll().finally(onChanged));
  }

  return (
    <form
      aria-label="Acknowledge alerts"
      onSubmit={submit}
      className="sticky bottom-4 flex flex-wrap items-center gap-2 rounded-xl border bg-raised p-2 pl-4 shadow-float"
    >
      <ProblemNotice problem={problem} className="w-full" />
      <p role="status" className="mr-2 font-medium">
        {counted(ids.length, "alert")} selected
      </p>
      <Input
        aria-label="Reason"
        placeholder="What you did about them (optional)"
        className="flex-1 basis-48"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Button variant="ghost" onClick={onClear}>
        Clear
      </Button>
      <Button type="submit" variant="primary" busy={busy} disabledReason={notReviewer}>
        Acknowledge
      </Button>
    </form>
  );
}
