/** It states its length, or even the smallest answer would be compressed and sent in chunks. */
export function jsonResponse(body: unknown, init: ResponseInit, mediaType = "application/json"): Response {
  const bytes = Buffer.from(JSON.stringify(body));
  const response = new Response(bytes, init);
  response.headers.set("content-type", mediaType);
  response.headers.set("content-length", String(bytes.length));
  return response;
}
