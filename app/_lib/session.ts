import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { PAGE_HEADER } from "@/lib/api/frame/page-headers";
import { callerOfBrowser } from "@/lib/auth/sessions";
import type { StaffCaller } from "@/lib/contract/caller";

export const findCaller = cache(async (): Promise<StaffCaller | null> => callerOfBrowser(await headers()));

/** Every page calls this first. A layout's call is not enough, since Next can render a page without its layout. */
export async function requireCaller(): Promise<StaffCaller> {
  const caller = await findCaller();
  if (caller) return caller;
  const next = (await headers()).get(PAGE_HEADER) ?? "/";
  redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}
