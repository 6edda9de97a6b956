import { capitalise } from "./words";

const WORDS: Record<string, string> = {
  children: "child",
  parents: "parent",
  rules: "rule",
  constraints: "constraint",
  resolutions: "answer",
  scopes: "scope",
};

/** "children[1].scopes" is "child 2's scopes". */
function inWords(path: string): string {
  const steps = path.split(".").map((step) => {
    const [, name = step, index] = /^(\w+)\[(\d+)\]$/.exec(step) ?? [];
    const words = name.replace(/_|(?=[A-Z])/g, " ").toLowerCase();
    return index ? `${WORDS[name] ?? words} ${Number(index) + 1}` : words;
  });
  const numbered = steps.slice(0, -1).findLast((step) => /\d$/.test(step));
  return numbered ? `${numbered}’s ${steps.at(-1)}` : (steps.at(-1) ?? path);
}

const SCREEN_WORDS: Record<string, string> = {
  commitment: "promise",
  Commitment: "Promise",
  commitments: "promises",
  effect: "act",
  Effect: "Act",
  readback: "check",
};
/** What is in quotes is someone's own text, and is passed over. */
const API_WORD = /(?<!\w)'[^']*'|\b(?:[Cc]ommitments?|[Ee]ffect|readback)\b/g;

const PATH = String.raw`[a-z]\w*(?:\[\d+\]|\.\w+)*`;

/** A refusal names the request's fields and routes, which mean nothing to someone at a form. */
export function plainProblem(detail: string): string {
  return detail
    .replace(new RegExp(`^(${PATH}): ([^])`), (_, path: string, next: string) =>
      path.includes("[") ? `${capitalise(inWords(path))}: ${next}` : next.toUpperCase(),
    )
    .replace(
      new RegExp(`(^|\\. )'(${PATH})'(?= (?:is required|must|contains|is not a known) ?)`, "g"),
      (_, before: string, path: string) => before + capitalise(inWords(path)),
    )
    .replace(/call (?:GET|POST|PUT|PATCH|DELETE) \/[\w/{}-]*/g, "do this")
    .replace(API_WORD, (found) => SCREEN_WORDS[found] ?? found);
}
