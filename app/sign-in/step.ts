import { refusalFor } from "@/lib/api/frame/failure";
import type { OidcStep } from "@/lib/auth/oidc";

type Step = OidcStep | { location: string; headers?: Headers };

/** Sends the browser on, or back to the sign-in page with what went wrong. A relative location suits any proxy. */
export async function follow(next: string, takeStep: () => Promise<Step>): Promise<Response> {
  const step = await takeStep().catch((error: unknown) => ({ problem: refusalFor(error, "GET /sign-in").code }));
  const headers = new Headers("problem" in step ? undefined : step.headers);
  const retry = (problem: string): string =>
    `/sign-in?${new URLSearchParams({ problem, ...(next !== "/" && { next }) })}`;
  headers.set("location", "problem" in step ? retry(step.problem) : step.location);
  headers.set("cache-control", "no-store");
  return new Response(null, { status: 303, headers });
}
