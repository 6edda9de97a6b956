"use client";

import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import { type ComponentProps, type MouseEvent, type ReactNode, useState } from "react";
import { buttonClass, type ButtonStyle } from "./button-style";
import { Tooltip } from "./tooltip";

type Props = Omit<ComponentProps<"button">, "disabled"> &
  ButtonStyle & {
    /** Disables the button. It stays focusable, and gives this reason on hover, focus or tap. */
    disabledReason?: string | false | null;
    busy?: boolean;
  };

export function Button(props: Props): ReactNode {
  const { variant, size, className, disabledReason, busy, onClick, children, ...rest } = props;
  const [explaining, setExplaining] = useState(false);
  const inert = Boolean(disabledReason || busy);

  function click(event: MouseEvent<HTMLButtonElement>): void {
    if (!inert) return onClick?.(event);
    event.preventDefault();
    setExplaining(true);
  }

  const button = (
    <button
      type="button"
      {...rest}
      aria-disabled={inert || undefined}
      aria-busy={busy || undefined}
      className={buttonClass({ variant, size, className })}
      onClick={click}
    >
      {busy && <LoaderCircle aria-hidden className="animate-spin" />}
      {children}
    </button>
  );
  // The tooltip stays mounted while the reason comes and goes, so that the button keeps its focus.
  if (!("disabledReason" in props)) return button;
  return (
    <Tooltip content={disabledReason} open={explaining && Boolean(disabledReason)} onOpenChange={setExplaining}>
      {button}
    </Tooltip>
  );
}

type LinkProps = ComponentProps<typeof Link> & ButtonStyle & Pick<Props, "disabledReason">;

export function LinkButton({ variant, size, className, disabledReason, ...link }: LinkProps): ReactNode {
  const style = { variant, size, className };
  if (!disabledReason) return <Link {...link} className={buttonClass(style)} />;
  return (
    <Button {...style} aria-label={link["aria-label"]} disabledReason={disabledReason}>
      {link.children}
    </Button>
  );
}
