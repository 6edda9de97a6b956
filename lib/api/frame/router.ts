import { Refusal } from "@/lib/contract/refusal";
import type { Endpoint } from "./endpoint";

export const API_ROOT = "/api/v1";

export type Match = { endpoint: Endpoint; encodedParams: Record<string, string> };

export function paramNames(path: string): string[] {
  return path.match(/(?<=\{)\w+(?=\})/g) ?? [];
}

/** Finds a request's endpoint. Of two paths that fit, the one with fewer parameters wins. */
export function createRouter(endpoints: readonly Endpoint[]): (method: string, pathname: string) => Match {
  const routes = endpoints
    .toSorted((a, b) => paramNames(a.path).length - paramNames(b.path).length)
    .map((endpoint) => ({ endpoint, pattern: patternOf(endpoint.path) }));

  return (method, pathname) => {
    const wanted = method === "HEAD" ? "GET" : method;
    const allow = new Set<string>();
    for (const { endpoint, pattern } of routes) {
      const found = pattern.exec(pathname);
      if (!found) continue;
      if (endpoint.method === wanted) return { endpoint, encodedParams: { ...found.groups } };
      allow.add(endpoint.method);
    }
    if (allow.size === 0) {
      throw new Refusal("not-found", `There is no route ${pathname}. ${API_ROOT}/openapi.json lists them all.`);
    }
    throw new Refusal("method-not-allowed", `${pathname} does not take ${method}. Use ${[...allow].join(" or ")}.`, {
      allow: [...allow],
    });
  };
}

function patternOf(path: string): RegExp {
  return new RegExp(`^${API_ROOT}${path.replaceAll(".", "\\.").replaceAll(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
}
