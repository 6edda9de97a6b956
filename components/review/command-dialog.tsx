"use client";

import type { FormEvent, ReactNode } from "react";
import { refreshAll } from "../api";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { toast } from "../ui/toast";
import { useAction } from "../use-action";

export type DialogEvents = { onClose: () => void; onChanged?: () => void };

type Props = DialogEvents & {
  title: string;
  description: ReactNode;
  submitLabel: string;
  /** Said once the command is recorded. */
  done: string;
  danger?: boolean;
  disabledReason?: string | false;
  /** `field` reads a control by its name. */
  send: (field: (name: string) => string) => Promise<unknown>;
  children: ReactNode;
};

/** Asks for one command's fields. A refusal is shown in place, and what was typed stays. */
export function CommandDialog(props: Props): ReactNode {
  const { title, description, submitLabel, done, danger, disabledReason, send, onClose, onChanged, children } = props;
  const { run, busy, problem } = useAction();

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    // React passes events through portals, and this may sit inside an operation's form.
    event.stopPropagation();
    const data = new FormData(event.currentTarget);
    void run(async () => {
      await send((name) => String(data.get(name) ?? "").trim());
      toast(done);
      onClose();
      onChanged?.();
      await refreshAll();
    });
  }

  return (
    <Dialog open onOpenChange={onClose} title={title} description={description}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        {children}
        <DialogActions problem={problem}>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy} disabledReason={disabledReason}>
            {submitLabel}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
