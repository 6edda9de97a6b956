// `json.dumps(…, default=str)` keeps a message as Python prints it: `content='Hi' additional_kwargs={} id='…'`.
import { type Fields, fieldsOf } from "../fields";

const PRINTED = /^(?:(\w*Message\w*)\()?content=['"[]/;
/** A string, the name of a field, an opening bracket with the name before it, a closing one, or any other word. */
const TOKEN =
  /[\s,:]*(?:('[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")|(\w+)=|[\w.]*([([{<])|([)\]}>])|([^\s,:'"()[\]{}<>]+))/y;
const ESCAPE = /\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(00(?:0[0-9a-f]|10)[0-9a-f]{4})|(.))/g;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const CONSTANTS = new Map([
  ["True", true],
  ["False", false],
  ["None", null],
]);

type Group = { bracket: string; values: unknown[]; names: Map<number, string> };

export const isPrinted = (text: string): boolean => PRINTED.test(text);

/** The fields of a printed message. Undefined if it is cut off or malformed. */
export function readPrinted(text: string): Fields | undefined {
  const outer: Group[] = [];
  let group: Group = { bracket: "(", values: [], names: new Map() };
  const end = text.trimEnd().length;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < end;) {
    const [token, string, name, opening, closing, word = ""] = TOKEN.exec(text) ?? [];
    if (!token) return undefined;
    if (name) {
      group.names.set(group.values.length, name);
    } else if (opening) {
      outer.push(group);
      group = { bracket: opening, values: [], names: new Map() };
    } else if (closing) {
      const around = outer.pop();
      if (!around) return undefined;
      around.values.push(valueOf(group));
      group = around;
    } else {
      group.values.push(string ? unquoted(string) : constant(word));
    }
  }
  if (outer.length > 0) return undefined;
  const className = PRINTED.exec(text)?.[1];
  const fields = fieldsOf(className ? group.values[0] : valueOf(group));
  return { ...fields, type: (className ? className === "HumanMessage" : looksHuman(fields)) ? "human" : undefined };
}

/** `str()` leaves out the class, but a model's or a tool's message has fields that a person's lacks. */
function looksHuman({ tool_calls: calls, tool_call_id: callId, response_metadata: metadata, id }: Fields): boolean {
  const isFromModel = typeof id === "string" && /^(?:lc_)?run-/.test(id);
  return !calls && !callId && !isFromModel && Object.keys(fieldsOf(metadata)).length === 0;
}

function valueOf({ bracket, values, names }: Group): unknown {
  if (names.size > 0) return Object.fromEntries([...names].map(([at, name]) => [name, values[at] ?? null]));
  if (bracket !== "{") return values;
  return Object.fromEntries(
    values.flatMap((key, at) => (at % 2 === 0 && typeof key !== "object" ? [[key, values[at + 1] ?? null]] : [])),
  );
}

function unquoted(literal: string): string {
  return literal.slice(1, -1).replace(ESCAPE, (_, byte?: string, unit?: string, point?: string, char: string = "") => {
    const code = byte ?? unit ?? point;
    return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[char] ?? char);
  });
}

function constant(word: string): unknown {
  return CONSTANTS.has(word) ? CONSTANTS.get(word) : Number.isFinite(Number(word)) ? Number(word) : word;
}
