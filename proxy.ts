import { type NextRequest, NextResponse } from "next/server";
import { PAGE_HEADER, pageSecurityHeaders } from "@/lib/http/page-headers";

/** Gives each page its content security policy. Signing in is checked by the pages themselves. */
export function proxy(request: NextRequest): NextResponse {
  const security = pageSecurityHeaders(btoa(crypto.randomUUID()), process.env.NODE_ENV === "development");
  // Next reads the nonce from the request's own policy header.
  const headers = new Headers({ ...Object.fromEntries(request.headers), ...security });
  headers.set(PAGE_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: security });
}

// The API is left out because Next buffers the body of every request that passes through here.
export const config = { matcher: "/((?!api/|_next/static/).*)" };
