import { z } from "zod";
import { findAdminToken } from "../auth/admin-token";
import { readEnvironment } from "../config";
import { findLocalAddress } from "../local-address";

const DEFAULT_URL = "http://127.0.0.1:3000";
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

const environment = z.object({
  STEMMA_URL: z.url({ protocol: /^https?$/, error: `must be an address such as ${DEFAULT_URL}` }).optional(),
  STEMMA_TOKEN: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be a token, which is ASCII without spaces")
    .optional(),
});

const problemDocument = z.looseObject({ code: z.string(), detail: z.string() });

export interface ServerAddress {
  url: string;
  token: string | undefined;
}

/** STEMMA_URL and STEMMA_TOKEN, or else the local server and its admin token, which is never sent to another machine. */
export function serverAddress(): ServerAddress {
  const env = readEnvironment(environment);
  const local = findLocalAddress() ?? DEFAULT_URL;
  const url = (env.STEMMA_URL ?? local).replace(/(\/api\/v1)?\/*$/, "");
  const isLocal = url === local || LOOPBACK.includes(new URL(url).hostname);
  return { url, token: env.STEMMA_TOKEN ?? ((isLocal && findAdminToken()) || undefined) };
}

/** A refusal from the server, or a failure to reach it (`code` "unreachable", `status` 0). */
export class ServerError extends Error {
  override readonly name = "ServerError";

  constructor(
    message: string,
    readonly code: string,
    readonly status: number,
    readonly problem: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** Paths start after /api/v1. Every call throws a `ServerError` unless the answer is a success. */
export interface ServerApi {
  url: string;
  get<Answer>(path: string, init?: RequestInit): Promise<Answer>;
  post<Answer>(path: string, body?: unknown, init?: RequestInit): Promise<Answer>;
  /** For streams, text, and other methods. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
}

export function serverApi({ url, token }: ServerAddress = serverAddress()): ServerApi {
  async function send(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    // Following a redirect would make `fetch` keep a copy of a streamed body.
    const request = { duplex: "half", redirect: "error", ...init, headers } as const;
    const response = await fetch(`${url}/api/v1${path}`, request).catch((error: Error) => {
      throw unreachable(url, error);
    });
    if (!response.ok) throw await refused({ url, token }, response);
    return response;
  }

  async function json<Answer>(response: Response): Promise<Answer> {
    if (response.status === 204) return undefined as Answer;
    if (!response.headers.get("content-type")?.includes("json")) throw notStemma(url, response);
    return (await response.json()) as Answer;
  }

  return {
    url,
    fetch: send,
    get: async (path, init) => json(await send(path, init)),
    post: async (path, body = {}, init = {}) => {
      const headers = new Headers(init.headers);
      headers.set("content-type", "application/json");
      return json(await send(path, { ...init, method: "POST", headers, body: JSON.stringify(body) }));
    },
  };
}

function unreachable(url: string, error: Error): ServerError {
  const cause = (error.cause ?? error) as NodeJS.ErrnoException;
  const reason = typeof cause.code === "string" ? cause.code : cause.message;
  const cure = "Start it with 'stemma serve' ('npm start' in a clone), or set STEMMA_URL to its address.";
  return new ServerError(`Cannot reach Stemma at ${url} (${reason}). ${cure}`, "unreachable", 0);
}

function notStemma(url: string, { status }: Response): ServerError {
  return new ServerError(`${url} answered ${status}, but not as Stemma does. Check STEMMA_URL.`, "not-stemma", status);
}

async function refused({ url, token }: ServerAddress, response: Response): Promise<ServerError> {
  const { data: problem } = problemDocument.safeParse(await response.json().catch(() => null));
  if (!problem) return notStemma(url, response);
  const unauthenticated = token
    ? `${url} refused the token. ${problem.detail} Set STEMMA_TOKEN to another.`
    : `${url} needs a token. Set STEMMA_TOKEN to one from its Settings.`;
  const message = response.status === 401 ? unauthenticated : problem.detail;
  return new ServerError(`${message} (${problem.code})`, problem.code, response.status, problem);
}
