"use client";

import clsx from "clsx";
import Link from "next/link";
import { DropdownMenu as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

type MenuProps = { trigger: ReactElement; align?: "start" | "end"; children: ReactNode };

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 animate-appear overflow-y-auto rounded-lg border bg-raised p-1 shadow-float"
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

type ItemProps = {
  icon?: ReactNode;
  onSelect?: () => void;
  href?: string;
  /** Saves `href` as a file. */
  download?: boolean;
  danger?: boolean;
  disabledReason?: string | false | null;
  children: ReactNode;
};

export function MenuItem({ icon, onSelect, href, download, danger, disabledReason, children }: ItemProps): ReactNode {
  const Anchor = download ? "a" : Link;
  const content = (
    <>
      {icon}
      <span className="min-w-0 wrap-anywhere">
        {children}
        {disabledReason && <span className="block text-xs">{disabledReason}</span>}
      </span>
    </>
  );
  return (
    <Primitive.Item
      asChild
      disabled={Boolean(disabledReason)}
      onSelect={onSelect}
      className={clsx(
        "flex cursor-pointer gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-hover",
        "data-disabled:cursor-not-allowed data-disabled:text-faint [&_svg]:mt-0.5 [&_svg]:size-4 [&_svg]:shrink-0",
        danger && "text-danger",
      )}
    >
      {href && !disabledReason ? (
        <Anchor href={href} download={download}>
          {content}
        </Anchor>
      ) : (
        <div>{content}</div>
      )}
    </Primitive.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Primitive.Label className="px-2 py-1 text-xs font-medium text-faint">{children}</Primitive.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 h-px bg-line" />;
}
