"use client";

import { ArrowRight, Check, Ellipsis, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { sendCommand } from "@/lib/client/send-command";
import type { Commitment } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { Field, Select, Textarea } from "../ui/field";
import { Menu, MenuItem } from "../ui/menu";
import { ProblemNotice } from "../ui/problem-notice";
import { CommandDialog, type DialogEvents } from "./command-dialog";
import { useLiveBranches } from "./live-branches";

type Props = {
  commitment: Commitment;
  lineageId: string;
  /** The incarnation whose manifest is on show, if there is one. It is preferred as the one that acts. */
  incarnationId?: string;
  onChanged?: () => void;
};

const ACTIONS = {
  discharge: { label: "We kept this promise", Icon: Check, done: "Recorded as kept", ask: "Evidence that it was kept" },
  violate: { label: "We broke this promise", Icon: X, done: "Recorded as broken", ask: "Why it will not be kept" },
  release: { label: "Release", Icon: Undo2, done: "Released", ask: "Evidence of the creditor's consent" },
  assign: { label: "Reassign", Icon: ArrowRight, done: "Reassigned", ask: "Reason" },
};

type ActionName = keyof typeof ACTIONS;

function ActionDialog(props: Props & DialogEvents & { action: ActionName }): ReactNode {
  const { action, commitment, lineageId, incarnationId, ...events } = props;
  const { id, debtors, holding } = commitment;
  const { label, done, ask } = ACTIONS[action];
  const { branches, problem } = useLiveBranches(lineageId);
  const candidates = branches?.filter(({ principal }) =>
    action === "assign"
      ? holding !== "branch" || !debtors.includes(principal)
      : holding === "service" || debtors.includes(principal),
  );
  const needsBranch = action !== "release";

  function send(field: (name: string) => string): Promise<unknown> {
    const sender = field("branch") || incarnationId || commitment.incarnationId;
    return action === "discharge" || action === "release"
      ? sendCommand(api, sender, { type: `commitment.${action}`, id, evidence: field("why") })
      : sendCommand(api, sender, { type: `commitment.${action}`, id, reason: field("why") });
  }

  return (
    <CommandDialog
      {...events}
      title={label}
      description={`“${commitment.terms}”, owed to ${commitment.creditor}.`}
      submitLabel={action === "discharge" || action === "violate" ? "Record it" : label}
      done={done}
      danger={action === "violate"}
      disabledReason={needsBranch && !candidates?.length && (candidates ? "No live branch can do this." : "Loading.")}
      send={send}
    >
      <Field label={ask}>
        <Textarea name="why" required />
      </Field>
      {needsBranch && (
        <Field
          label={action === "assign" ? "New owner" : "On behalf of"}
          hint={candidates?.length === 0 && "There is no other live branch. Fork or delegate first."}
        >
          <Select key={candidates?.length} name="branch" required defaultValue={incarnationId}>
            {candidates?.map((branch) => (
              <option key={branch.id} value={branch.id}>
                {branch.name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <ProblemNotice problem={problem} />
    </CommandDialog>
  );
}

/** The menu beside an active commitment. */
export function CommitmentActions(props: Props): ReactNode {
  const [open, setOpen] = useState<ActionName>();
  const notOperator = useRoleNeeded("operator", "do this");
  const notReviewer = useRoleNeeded("reviewer", "do this");
  if (props.commitment.status !== "active") return null;
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" size="icon" aria-label={`Actions for ${props.commitment.terms}`}>
            <Ellipsis aria-hidden />
          </Button>
        }
      >
        {Object.entries(ACTIONS).map(([name, { label, Icon }]) => (
          <MenuItem
            key={name}
            icon={<Icon aria-hidden />}
            disabledReason={name === "release" || name === "assign" ? notReviewer : notOperator}
            onSelect={() => setOpen(name as ActionName)}
          >
            {label}
          </MenuItem>
        ))}
      </Menu>
      {open && <ActionDialog {...props} action={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
