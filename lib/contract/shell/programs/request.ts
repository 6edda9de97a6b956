import { isKnown } from "../words";

// What HTTP clients and the forges' `api` commands have in common.

export const isSafeMethod = (method: string): boolean => /^(?:GET|HEAD|OPTIONS)$/.test(method);

/** Only a mutation changes anything. A document that cannot be seen may hold one. */
export const mayMutate = (document: string | undefined): boolean =>
  !isKnown(document) || /(?:^|[}\n])[ \t]*mutation\b/.test(document);

/** The fields at the top of a JSON object, as texts. None if it is not JSON. */
export function fieldsIn(json: string): Map<string, string> {
  try {
    const entries = Object.entries(JSON.parse(json));
    return new Map(entries.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]));
  } catch {
    return new Map();
  }
}

/** `host` has no port and no user, and `path` no query. */
export function addressIn(url: string): { host: string; port: string; path: string; query: string } {
  const [, host = "", port = "", path = "", query = ""] =
    /^(?:[a-z][a-z+]*:\/\/)?(?:[^/]*@)?(\[[^\]]*\]|[^/:?#]*)([^/?#]*)([^?#]*)([^#]*)/i.exec(url) ?? [];
  return { host: host.toLowerCase(), port, path, query };
}

export const isLoopback = (url: string): boolean =>
  /^(?:(?:.+\.)?localhost|127(?:\.\d+){1,3}|0\.0\.0\.0|\[::1?\])$/.test(addressIn(url).host);
