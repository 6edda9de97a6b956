/** A relative location stays right behind any proxy. */
export function seeOther(location: string, extra?: Headers): Response {
  const headers = new Headers(extra);
  headers.set("location", location);
  headers.set("cache-control", "no-store");
  return new Response(null, { status: 303, headers });
}
