import type { ReactNode } from "react";

/** The API's word for a choice, beside the words that say what it does. */
export function Term({ children }: { children: string }): ReactNode {
  return <span className="font-mono text-[0.6875rem] font-normal text-faint">{children}</span>;
}
