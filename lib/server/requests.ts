import type { RequestListener, ServerResponse } from "node:http";
import { problemResponse } from "../api/frame/problem";
import { Refusal } from "../contract/refusal";
import { apiListener, isForTheApi } from "./api";
import { inTurns } from "./turns";

/** Sends `/api/v1` to the API, and the rest to the pages. */
export function dispatch(pages: RequestListener): RequestListener {
  const api = inTurns(apiListener());
  return (request, response) => {
    if (!hasReadablePath(request.url)) return void refusePath(response);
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

async function refusePath(response: ServerResponse): Promise<void> {
  const detail = "The path is not percent-encoded UTF-8. Write a literal % as %25.";
  const problem = problemResponse(new Refusal("invalid-request", detail));
  response.writeHead(problem.status, Object.fromEntries(problem.headers)).end(await problem.text());
}
