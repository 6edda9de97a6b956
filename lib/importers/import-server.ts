/** The API, with paths that start after /api/v1. Both calls throw unless the answer is a success. */
export type ImportServer = {
  post<Answer>(path: string, body: unknown): Promise<Answer>;
  fetch(path: string, init: RequestInit): Promise<Response>;
};
