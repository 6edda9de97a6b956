"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { ActionForm, type Fields } from "../access/action-form";
import { refreshAll } from "../api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { toast } from "../ui/toast";

type Props = Pick<ComponentProps<typeof Dialog>, "title" | "description" | "trigger"> & {
  action: string;
  danger?: boolean;
  /** Does the work, and says what was done. */
  onConfirm: (fields: Fields) => Promise<string>;
  children?: ReactNode;
};

export function ConfirmDialog({ action, danger, onConfirm, children, ...dialog }: Props): ReactNode {
  const [open, setOpen] = useState(false);

  async function confirm(fields: Fields): Promise<void> {
    toast(await onConfirm(fields));
    setOpen(false);
    await refreshAll();
  }

  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen}>
      <ActionForm
        inDialog
        onSubmit={confirm}
        buttons={(busy) => (
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy}>
            {action}
          </Button>
        )}
      >
        {children}
      </ActionForm>
    </Dialog>
  );
}
