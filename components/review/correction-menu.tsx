"use client";

import { Ellipsis, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { sendCommand } from "@/lib/client/send-command";
import type { Effect } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Field, Textarea } from "../ui/field";
import { Menu, MenuItem } from "../ui/menu";
import { CommandDialog } from "./command-dialog";

/** Lets an admin take back a confirmation that was wrong. */
export function CorrectionMenu({ effect, onChanged }: { effect: Effect; onChanged?: () => void }): ReactNode {
  const [open, setOpen] = useState(false);
  const notAdmin = useRoleNeeded("admin", "do this");
  const { key, action, target, status, incarnationId, discharges } = effect;
  if (status !== "confirmed") return null;
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" size="icon" aria-label={`Actions for ${action} on ${target}`}>
            <Ellipsis aria-hidden />
          </Button>
        }
      >
        <MenuItem icon={<Undo2 aria-hidden />} disabledReason={notAdmin} onSelect={() => setOpen(true)}>
          It did not happen
        </MenuItem>
      </Menu>
      {open && (
        <CommandDialog
          danger
          title="Correct a wrong confirmation"
          description={`The log says that ${action} on ${target} happened. After this an agent may do it again${discharges ? ", and the promise that it kept is owed again" : ""}.`}
          submitLabel="Record that it did not happen"
          done="Corrected"
          send={(field) => sendCommand(api, incarnationId, { type: "effect.correct", key, reason: field("reason") })}
          onChanged={onChanged}
          onClose={() => setOpen(false)}
        >
          <CodeBlock wrap code={JSON.stringify(effect.receipt, null, 2)} label="its receipt" />
          <Field label="How you know">
            <Textarea name="reason" required rows={2} />
          </Field>
        </CommandDialog>
      )}
    </>
  );
}
