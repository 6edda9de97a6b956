/** An answer that is whole in memory. Making a `Response` of it, with its stream, would cost a tenth of a gate decision. */
export type Reply = { status: number; headers: Record<string, string>; text: string };

/** It states its length, or even the smallest answer would be compressed and sent in chunks. */
export function jsonReply(status: number, body: unknown, headers: Record<string, string> = {}): Reply {
  const text = JSON.stringify(body);
  const length = String(Buffer.byteLength(text));
  return { status, headers: { "content-type": "application/json", "content-length": length, ...headers }, text };
}

export const asResponse = (answer: Reply | Response): Response =>
  answer instanceof Response ? answer : new Response(answer.text, answer);
