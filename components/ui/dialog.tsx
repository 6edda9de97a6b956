"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactElement, type ReactNode, useRef } from "react";
import { Button } from "./button";
import { ProblemNotice } from "./problem-notice";

type Props = Pick<Primitive.DialogProps, "open" | "onOpenChange"> & {
  title: ReactNode;
  description?: ReactNode;
  /** The button that opens it. Leave it out when you hold `open` yourself. */
  trigger?: ReactElement;
  wide?: boolean;
  /** It shows something once only, so Escape does not close it either. */
  precious?: boolean;
  children: ReactNode;
};

export function Dialog({ title, description, trigger, wide, precious, children, ...state }: Props): ReactNode {
  const opener = useRef<Element | null>(null);
  return (
    <Primitive.Root {...state}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 flex items-start justify-center overflow-y-auto bg-scrim p-3 sm:pt-[12vh]">
          <Primitive.Content
            {...(!description && { "aria-describedby": undefined })}
            // A stray click must not take away what was typed or is being read.
            onInteractOutside={(event) => event.preventDefault()}
            onEscapeKeyDown={(event) => precious && event.preventDefault()}
            // Radix gives the focus back only to a trigger.
            onOpenAutoFocus={() => (opener.current = document.activeElement)}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            className={clsx(
              "relative flex w-full min-w-0 animate-appear flex-col gap-4 rounded-xl border bg-surface p-5 shadow-float outline-none",
              // A very low window has no room for a body between the title and the buttons, so there all of it scrolls.
              "[@media(min-height:30rem)]:max-h-full",
              wide ? "max-w-3xl" : "max-w-md",
            )}
          >
            <div className="pr-8 wrap-anywhere">
              <Primitive.Title className="text-base font-semibold">{title}</Primitive.Title>
              {description && <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>}
            </div>
            <div className="-mx-5 -mt-1 -mb-5 flex min-h-0 scroll-pb-20 flex-col gap-4 overflow-y-auto rounded-b-xl px-5 pt-1 pb-5 *:shrink-0">
              {children}
            </div>
            <Primitive.Close asChild>
              <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-4 right-4">
                <X aria-hidden />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** What went wrong, then Cancel and the buttons that you give it. They stay in view while the rest scrolls. */
export function DialogActions({ problem, children }: { problem?: unknown; children: ReactNode }): ReactNode {
  return (
    <div className="sticky -bottom-5 -mx-5 -mt-2 -mb-5 flex flex-col gap-4 bg-surface px-5 pt-3 pb-5">
      <ProblemNotice problem={problem} />
      <div className="flex flex-wrap justify-end gap-2">
        <Primitive.Close asChild>
          <Button variant="ghost">Cancel</Button>
        </Primitive.Close>
        {children}
      </div>
    </div>
  );
}
