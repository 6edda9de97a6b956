import type { RequestListener, ServerResponse } from "node:http";
import { problemReply } from "../api/frame/problem";
import { Refusal } from "../contract/refusal";
import { apiListener, isForTheApi } from "./api";
import { inTurns } from "./turns";

/** Sends `/api/v1` to the API, and the rest to the pages. */
export function dispatch(pages: RequestListener): RequestListener {
  const api = inTurns(apiListener());
  return (request, response) => {
    if (!hasReadablePath(request.url)) return refusePath(response);
    (isForTheApi(request.url) ? api : pages)(request, response);
  };
}

/** Next answers 500 to a path that it cannot decode. */
function hasReadablePath(url = ""): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ""));
    return true;
  } catch {
    return false;
  }
}

function refusePath(response: ServerResponse): void {
  const detail = "The path is not percent-encoded UTF-8. Write a literal % as %25.";
  const { status, headers, text } = problemReply(new Refusal("invalid-request", detail));
  response.writeHead(status, headers).end(text);
}
