import { Stemma, type OperationFields, type StemmaOptions } from "..";
import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { ensureAdminToken } from "@/lib/auth/admin-token";

/** A client of the API in this process, as the admin unless it is given a token. */
export function client(options: StemmaOptions = {}) {
  return new Stemma({ url: TEST_ORIGIN, token: ensureAdminToken(), fetch: apiClient().fetch, ...options });
}

/** Starts a lineage. Each call of `connect` is like another process that has the agent's credential. */
export async function activated(fields: Partial<OperationFields<"activate">> = {}) {
  const request = { child: { name: "refunds" }, sponsor: "support", scopes: ["payments.*"], ...fields };
  const operated = await client().activate(request);
  const token = await operated.issueCredential();
  const connect = (options: StemmaOptions = {}) => client({ token, ...options }).agent();
  return { id: operated.id, operated, token, connect, agent: await connect() };
}

/** A network that loses the first `times` requests of a type: before they arrive, or their answers. */
export function losing(what: "request" | "answer", type: string, times = 1) {
  const { fetch } = apiClient();
  let left = times;
  return async (url: string, init: RequestInit) => {
    const lost = Boolean(init.body) && JSON.parse(init.body as string).type === type && left-- > 0;
    if (!lost) return fetch(url, init);
    if (what === "answer") await fetch(url, init);
    throw new TypeError("fetch failed");
  };
}

export async function all<Item>(list: AsyncIterable<Item>) {
  const items: Item[] = [];
  for await (const item of list) items.push(item);
  return items;
}
