"use client";

import Link from "next/link";
import { createContext, type ReactNode, use } from "react";
import { isErased } from "@/lib/contract/events/redact";
import { LIMITS } from "@/lib/contract/limits";
import { fleetLink } from "./links";

/** The fleet of the acts and promises that are shown beneath it. */
export const InFleet = createContext<string | null>(null);

/** A target, subject or creditor. In a fleet it leads to everything else that has it. */
export function Mention({ text }: { text: string }): ReactNode {
  const fleetId = use(InFleet);
  if (isErased(text)) return <i className="text-muted">erased</i>;
  if (!fleetId || text.length > LIMITS.shortText) return text;
  return (
    <Link
      prefetch={false}
      href={fleetLink(fleetId, { about: text })}
      title="Show everything in the fleet on this"
      className="link relative"
    >
      {text}
    </Link>
  );
}
