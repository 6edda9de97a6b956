"use client";

import { createContext, type ReactNode, use, useMemo } from "react";
import { type Caller, hasRole, type Role } from "@/lib/contract/caller";
import { useApi } from "./api";

type SignedIn = Pick<Caller, "role" | "actor">;

const CallerContext = createContext<SignedIn | null>(null);

const ROLE_POLL_MS = 15_000;

/** Follows the caller's role, which an admin may change while the page is open. */
export function CallerProvider({ caller, children }: { caller: SignedIn; children: ReactNode }): ReactNode {
  const { data } = useApi(
    "GET /whoami",
    {},
    { refreshInterval: ROLE_POLL_MS, revalidateOnMount: false, focusThrottleInterval: 0, dedupingInterval: 0 },
  );
  const role = data?.actor.id === caller.actor.id ? data.role : caller.role;
  const value = useMemo(() => ({ ...caller, role }), [caller, role]);
  return <CallerContext value={value}>{children}</CallerContext>;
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
