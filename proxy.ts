import { type NextRequest, NextResponse } from "next/server";
import { PAGE_HEADER, pageSecurityHeaders } from "@/lib/api/frame/page-headers";

/** Gives each page its content security policy. Signing in is checked by the pages themselves. */
export function proxy(request: NextRequest): NextResponse {
  const security = pageSecurityHeaders(btoa(crypto.randomUUID()), process.env.NODE_ENV === "development");
  // Next reads the nonce from the request's own policy header.
  const headers = new Headers({ ...Object.fromEntries(request.headers), ...security });
  headers.set(PAGE_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: security });
}

export const config = { matcher: "/((?!_next/static/).*)" };
