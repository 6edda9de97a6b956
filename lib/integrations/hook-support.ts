// What the hooks of Claude Code and of git have in common.

/** The API, with paths that start after /api/v1. A refusal throws an error that has its `status`. */
export type Server = {
  get<Answer>(path: string, init?: RequestInit): Promise<Answer>;
  post<Answer>(path: string, body?: unknown, init?: RequestInit): Promise<Answer>;
  fetch(path: string, init?: RequestInit): Promise<Response>;
};

/** Someone waits for every hook, so a server that does not answer counts as one that is down. */
export function withTimeout(server: Server, milliseconds: number): Server {
  const limit = (init?: RequestInit): RequestInit => ({ ...init, signal: AbortSignal.timeout(milliseconds) });
  return {
    get: (path, init) => server.get(path, limit(init)),
    post: (path, body, init) => server.post(path, body, limit(init)),
    fetch: (path, init) => server.fetch(path, limit(init)),
  };
}

export function statusOf(error: unknown): number | undefined {
  return (error as { status?: number }).status;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const incarnationPath = (id: string): string => `/incarnations/${encodeURIComponent(id)}`;

/** One word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
