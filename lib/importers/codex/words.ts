import { excerpt } from "@/lib/contract/recording/excerpt";
import { textIn } from "../texts";

/** An editor or the app puts what is open, selected or attached first, and the request under this heading. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/gm;
const ONLY_CONTEXT = /^# (?:Context from my IDE setup|Files mentioned by the user|AGENTS\.md instructions)/;
/** Codex's own tags, such as `environment_context`. */
const CONTEXT_TAG = /^<([a-z]+(?:[_-][a-z]+){1,5}|image|skill)(?: [^>]{0,500})?>/;

/** An excerpt of what the user asked, without the context around it. Undefined if a message is only context. */
export function requestIn(message: unknown): string | undefined {
  let text = textIn(message).trimStart();
  for (let tag = CONTEXT_TAG.exec(text); tag; tag = CONTEXT_TAG.exec(text)) {
    const closing = `</${tag[1]}>`;
    const end = text.indexOf(closing);
    if (end === -1) break;
    text = text.slice(end + closing.length).trimStart();
  }
  const heading = [...text.matchAll(REQUEST_HEADING)].at(-1);
  if (heading) text = text.slice(heading.index + heading[0].length);
  return ONLY_CONTEXT.test(text) ? undefined : excerpt(text) || undefined;
}
