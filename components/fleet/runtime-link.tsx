import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { runtimeLink } from "./links";

export function RuntimeLink({ fleet, conversation }: { fleet: Fleet; conversation: string | null }): ReactNode {
  const href = runtimeLink(fleet, conversation);
  if (!href) return null;
  return (
    <a
      href={href}
      target="_blank"
      rel="noreferrer"
      className="link relative inline-flex items-center gap-1 text-xs whitespace-nowrap"
    >
      Open in its runtime <ExternalLink aria-hidden className="size-3" />
    </a>
  );
}
