"use client";

import type { ReactNode } from "react";
import { DialogActions } from "../ui/dialog";
import { ProblemNotice } from "../ui/problem-notice";
import { useAction } from "../use-action";

export type Fields = Record<string, string | undefined>;

type Props = {
  onSubmit: (fields: Fields) => Promise<unknown>;
  /** Given whether the work is under way. */
  buttons: (busy: boolean) => ReactNode;
  inDialog?: boolean;
  children?: ReactNode;
};

/** Hands over its named fields, and shows what goes wrong. */
export function ActionForm({ onSubmit, buttons, inDialog, children }: Props): ReactNode {
  const { run, busy, problem } = useAction();
  return (
    <form
      // If it is sent before the page's script has loaded, no password may end up in the address.
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget)) as Fields;
        void run(() => onSubmit(fields));
      }}
    >
      {children}
      {inDialog ? (
        <DialogActions problem={problem?.message}>{buttons(busy)}</DialogActions>
      ) : (
        <>
          <ProblemNotice problem={problem?.message} />
          {buttons(busy)}
        </>
      )}
    </form>
  );
}
