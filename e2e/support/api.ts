/* eslint-disable @typescript-eslint/no-explicit-any -- tests read answers freely */

export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, and text otherwise. */
  body: any;
}

/** Paths start after /api/v1. */
export interface Api {
  /** The body of a successful answer. Any other answer throws. */
  get(path: string): Promise<any>;
  post(path: string, body: unknown): Promise<any>;
  /** The answer, whatever its status. */
  send(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<Answer>;
  /** Every item of a paged list. */
  list(path: string): Promise<any[]>;
  /** The same server with another token or credential, or with none. */
  as(token: string | null): Api;
}

export function createApi(url: string, token: string | null): Api {
  const send: Api["send"] = async (method, path, body, headers) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const isJson = /^application\/(.+\+)?json/.test(response.headers.get("content-type") ?? "");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  };

  async function succeed(method: string, path: string, body?: unknown) {
    const answer = await send(method, path, body);
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  async function list(path: string) {
    const firstPage = `${path}${path.includes("?") ? "&" : "?"}limit=1000`;
    const items = [];
    for (let next = firstPage; next;) {
      const page = await succeed("GET", next);
      items.push(...page.items);
      next = page.next ? `${firstPage}&cursor=${encodeURIComponent(page.next)}` : "";
    }
    return items;
  }

  return {
    send,
    list,
    get: (path) => succeed("GET", path),
    post: (path, body) => succeed("POST", path, body),
    as: (other) => createApi(url, other),
  };
}
