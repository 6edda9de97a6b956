"use client";

import { Tooltip as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

type Props = Pick<Primitive.TooltipProps, "open" | "onOpenChange"> & {
  content: ReactNode;
  side?: Primitive.TooltipContentProps["side"];
  children: ReactElement;
};

export function Tooltip({ content, side, children, ...state }: Props): ReactNode {
  return (
    <Primitive.Root {...state}>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      {content && (
        <Primitive.Portal>
          <Primitive.Content
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="z-60 max-w-72 animate-appear rounded-md bg-ink px-2.5 py-1.5 text-xs wrap-anywhere text-surface shadow-float"
          >
            {content}
          </Primitive.Content>
        </Primitive.Portal>
      )}
    </Primitive.Root>
  );
}
