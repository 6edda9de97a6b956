"use client";

import { createContext, type ReactNode, use } from "react";
import { type Caller, hasRole, type Role } from "@/lib/contract/caller";

type SignedIn = Pick<Caller, "role" | "actor">;

const CallerContext = createContext<SignedIn | null>(null);

export function CallerProvider({ caller, children }: { caller: SignedIn; children: ReactNode }): ReactNode {
  return <CallerContext value={caller}>{children}</CallerContext>;
}

export function useCaller(): SignedIn {
  const caller = use(CallerContext);
  if (!caller) throw new Error("useCaller works only inside the dashboard's layout.");
  return caller;
}

/** Why the caller may not do this, for a button's `disabledReason`; undefined if they may. The server decides. */
export function useRoleNeeded(needed: Role, deed: string): string | undefined {
  return hasRole(useCaller(), needed) ? undefined : `You need the ${needed} role to ${deed}.`;
}
