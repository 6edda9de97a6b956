"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { ActionForm, type Fields } from "../access/action-form";
import { refreshAll } from "../api";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Dialog } from "../ui/dialog";

export type Made = { secret: string; noun: "link" | "token"; advice: string };

type Props = Pick<ComponentProps<typeof Dialog>, "title" | "description" | "trigger"> & {
  action: string;
  onMake: (fields: Fields) => Promise<Made>;
  children?: ReactNode;
};

/** Asks for what a secret needs, and then shows the secret, once. */
export function SecretDialog({ action, onMake, title, description, trigger, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [made, setMade] = useState<Made>();

  function toggle(opening: boolean): void {
    setOpen(opening);
    setMade(undefined);
  }

  async function make(fields: Fields): Promise<void> {
    setMade(await onMake(fields));
    await refreshAll();
  }

  return (
    <Dialog
      title={made ? `Copy the ${made.noun} now` : title}
      description={made ? `It is not shown again. ${made.advice}` : description}
      trigger={trigger}
      open={open}
      precious={Boolean(made)}
      onOpenChange={toggle}
    >
      {made ? (
        <>
          <CodeBlock wrap code={made.secret} label={`the ${made.noun}`} />
          <Button autoFocus variant="primary" className="self-end" onClick={() => toggle(false)}>
            Done
          </Button>
        </>
      ) : (
        <ActionForm
          inDialog
          onSubmit={make}
          buttons={(busy) => (
            <Button type="submit" variant="primary" busy={busy}>
              {action}
            </Button>
          )}
        >
          {children}
        </ActionForm>
      )}
    </Dialog>
  );
}
