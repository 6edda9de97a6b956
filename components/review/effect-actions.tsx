"use client";

import { type ReactNode, useState } from "react";
import { sendCommand } from "@/lib/client/send-command";
import { showAmount } from "@/lib/contract/amounts";
import type { Effect } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { ChoiceGroup, RadioCard } from "../ui/choice";
import { Field, Textarea } from "../ui/field";
import { RelativeTime } from "../ui/relative-time";
import { CommandDialog } from "./command-dialog";
import { Doubt } from "./doubt";

type Props = { effect: Effect; incarnationId?: string; onChanged?: () => void };

/** The readback button of an unconfirmed effect. */
export function EffectActions({ effect, incarnationId = effect.incarnationId, onChanged }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const notOperator = useRoleNeeded("operator", "record a check");
  if (effect.status !== "unconfirmed") return null;

  function send(field: (name: string) => string): Promise<unknown> {
    const { key, attempt } = effect;
    const outcome = field("outcome") === "happened" ? "happened" : "absent";
    return sendCommand(api, incarnationId, {
      type: "effect.readback",
      key,
      attempt,
      outcome,
      evidence: field("evidence"),
    });
  }

  return (
    <>
      <Button size="sm" disabledReason={notOperator} onClick={() => setOpen(true)}>
        Record a check
      </Button>
      {open && (
        <CommandDialog
          title="Record a check"
          description={`Look in the outside system for ${effect.action} on ${effect.target}${effect.amount ? ` (${showAmount(effect.amount)})` : ""}, and say what you found.`}
          submitLabel="Record"
          done="Check recorded"
          send={send}
          onChanged={onChanged}
          onClose={() => setOpen(false)}
        >
          <Doubt effect={effect} />
          <ChoiceGroup legend="What you found" className="flex flex-col gap-2">
            <RadioCard name="outcome" value="happened" required label="It happened" hint="It will not be done again." />
            <RadioCard name="outcome" value="absent" label="It did not happen" hint="The agent may try again." />
          </ChoiceGroup>
          {effect.leaseEndsAt && (
            <p className="text-xs text-muted">
              End of the attempt&rsquo;s lease: <RelativeTime at={effect.leaseEndsAt} />. Before that, the call may
              still be under way.
            </p>
          )}
          <Field label="Evidence">
            <Textarea name="evidence" required rows={2} placeholder="Where you looked, and what it showed" />
          </Field>
        </CommandDialog>
      )}
    </>
  );
}
