"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { toast } from "./toast";

/** `label` names what is copied, as in "Copy id". It is shown unless `iconOnly`. */
type Props = { text: string; label?: string; iconOnly?: boolean; className?: string };

export function CopyButton({ text, label = "Copy", iconOnly, className }: Props): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast("The browser would not copy. It allows that only on HTTPS or localhost.");
    }
  }

  return (
    <Button
      variant={iconOnly ? "ghost" : "secondary"}
      size={iconOnly ? "icon" : "sm"}
      aria-label={label}
      title={iconOnly ? label : undefined}
      className={className}
      onClick={copy}
    >
      {copied ? <Check aria-hidden className="text-ok" /> : <Copy aria-hidden />}
      {!iconOnly && label}
      <span aria-live="polite" className="sr-only">
        {copied && "Copied"}
      </span>
    </Button>
  );
}
