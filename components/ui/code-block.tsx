import clsx from "clsx";
import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

/** `label` names it for its copy button, as in "the command". */
type Props = { code: string; label?: string; wrap?: boolean; className?: string };

export function CodeBlock({ code, label = "the code", wrap, className }: Props): ReactNode {
  return (
    <div className={clsx("flex min-w-0 items-start rounded-lg border bg-sunken", className)}>
      <pre
        tabIndex={0}
        className={clsx(
          "max-h-96 min-w-0 flex-1 overflow-auto rounded-lg p-3 font-mono text-xs/5 -outline-offset-2",
          wrap && "wrap-anywhere whitespace-pre-wrap",
        )}
      >
        <code>{code}</code>
      </pre>
      <CopyButton iconOnly text={code} label={`Copy ${label}`} className="m-2 ml-0" />
    </div>
  );
}
