/** The address at which people reach Stemma: STEMMA_PUBLIC_URL, or else the one that this request was sent to. */
export function siteOrigin(headers: Headers): string {
  const configured = process.env.STEMMA_PUBLIC_URL;
  if (configured) return new URL(configured).origin;
  const first = (name: string): string | undefined => headers.get(name)?.split(",")[0]?.trim();
  const scheme = first("x-forwarded-proto") === "https" ? "https" : "http";
  const address = `${scheme}://${first("x-forwarded-host") ?? first("host") ?? "localhost"}`;
  return URL.canParse(address) ? new URL(address).origin : `${scheme}://localhost`;
}

/**
 * Whether another site's page made the browser send this. SameSite cookies are not enough, because they count every
 * port of localhost as one site. Programs send neither header, and have no cookies to abuse.
 */
export function isFromAnotherSite(headers: Headers): boolean {
  const relation = headers.get("sec-fetch-site");
  if (relation) return relation !== "same-origin" && relation !== "none";
  // Browsers leave that header out over plain HTTP, except to localhost.
  const origin = headers.get("origin");
  return origin !== null && origin !== siteOrigin(headers);
}

/** A path on this site, or else the overview. Anything else would let a sign-in link lead to another site. */
export function localPath(path: string | null | undefined): string {
  const base = "http://stemma.invalid";
  if (!path?.startsWith("/") || !URL.canParse(path, base)) return "/";
  const { origin, pathname, search } = new URL(path, base);
  return origin === base && !pathname.startsWith("//") ? pathname + search : "/";
}

/** The last entry is the one that the nearest proxy, or this server, added. */
export function clientAddress(headers: Headers): string {
  return headers.get("x-forwarded-for")?.split(",").at(-1)?.trim().slice(0, 45) ?? "local";
}
