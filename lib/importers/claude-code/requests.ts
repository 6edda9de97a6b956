// What was asked, among all that Claude Code and editors write in the user's name.
import { textOf } from "../fields";

/** Claude Code's own wrappers have a hyphen in their names, unlike the tags that people type. */
const WRAPPER = /^\s*<([a-z]+(?:[-_][a-z]+)+)[\s>]/;
const ANY_TAG = /^<([a-z][\w-]{0,40})(?:\s[^>]{0,500})?>/i;
const NO_REQUEST = /^(?:ide_|local-command-|system[-_]|task-notification|bash-std|fork-boilerplate|.*-hook$)/;
const PREAMBLE =
  /^(?:Caveat: The messages below[^\n]*|\[Image[ :][^\]\n]{0,300}\]|\[Request interrupted[^\]\n]{0,50}\]|Your directive:)/;
const EDITOR_CONTEXT = /^# (?:Context from|Files mentioned)[^]*?\n#+ My request[^\n:]{0,40}:/;

/** False if the text is only wrappers, or a notice of an interruption. */
export function isTyped(content: string): boolean {
  let rest = content;
  for (let tag = WRAPPER.exec(rest)?.[1]; tag; tag = WRAPPER.exec(rest)?.[1]) {
    const end = rest.indexOf(`</${tag}>`);
    if (end === -1) return false;
    rest = rest.slice(end + tag.length + 3);
    if (!textOf(rest)) return false;
  }
  return !rest.trimStart().startsWith("[Request interrupted");
}

/** The words after any context. If there are none: a slash command, or what the last wrapper holds. */
export function requestIn(content: string): string | undefined {
  const wrapped = new Map<string, string>();
  let rest = content.trimStart().replace(EDITOR_CONTEXT, "");
  for (;;) {
    rest = rest.trimStart();
    const [opening = "", tag] = ANY_TAG.exec(rest) ?? PREAMBLE.exec(rest) ?? [];
    if (!opening) break;
    const end = tag ? rest.indexOf(`</${tag}>`) : opening.length;
    if (end === -1) break;
    const after = rest.slice(tag ? end + tag.length + 3 : end);
    // Markup within a sentence is part of the request.
    if (tag && !WRAPPER.test(opening) && /^[ \t]*\S/.test(after)) break;
    if (tag && !NO_REQUEST.test(tag)) wrapped.set(tag, rest.slice(opening.length, end).trim());
    rest = after;
  }
  const command = wrapped.get("command-name")?.replace(/^\/?/, "/");
  return rest || (command ? `${command} ${wrapped.get("command-args") ?? ""}` : [...wrapped.values()].at(-1));
}
