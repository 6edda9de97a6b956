import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";

export const PASSWORD = "correct horse battery";

/** A cookie jar in front of the API, with the headers that a browser sends from Stemma's own pages. */
export function browser(extraHeaders: Record<string, string> = {}) {
  const api = apiClient({ token: null });
  const jar = new Map<string, string>();
  const cookie = () => [...jar].map(([name, value]) => `${name}=${value}`).join("; ");
  const headers = () => ({ host: "stemma.test", origin: TEST_ORIGIN, cookie: cookie(), ...extraHeaders });

  function keep(from: Headers) {
    for (const line of from.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
  }

  async function send(method: string, path: string, body?: unknown, more: Record<string, string> = {}) {
    const answer = await api.send(method, path, body, { ...headers(), ...more });
    keep(answer.headers);
    return answer;
  }

  return {
    send,
    cookie,
    whoami: async () => (await send("GET", "/whoami")).body,
    /** Opens a route outside the API, and gives the address that it sends the browser to. */
    async open(route: (request: Request) => Promise<Response>, address: string) {
      const answer = await route(new Request(new URL(address, TEST_ORIGIN), { headers: headers() }));
      keep(answer.headers);
      return answer.headers.get("location") ?? "";
    },
  };
}

export const secretOf = ({ link }: { link: string }) => new URL(link).hash.slice(1);

/** The browser of a person who has just accepted an invitation. */
export async function newPerson(name: string, role: string) {
  const email = `${name.toLowerCase().replaceAll(" ", ".")}@example.com`;
  const invitation = secretOf(await apiClient().post("/invitations", { email, role }));
  const theirs = browser();
  await theirs.send("POST", "/invitations/accept", { invitation, name, password: PASSWORD });
  return { ...theirs, email, id: (await theirs.whoami()).actor.id as string };
}
