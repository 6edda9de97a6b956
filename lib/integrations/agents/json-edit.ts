// Edits JSON as text, so that taking a value out again restores every byte.
//
// What was empty before must stay, and what was made for the value must go. A space tells them apart: a value is put
// after one into what was empty, whereas all that is made here opens with a new line.
import {
  type ArrayExpression,
  type Literal,
  type Node,
  type ObjectExpression,
  parseExpressionAt,
  type Property,
} from "acorn";

export type Path = (string | number)[];
type Container = ObjectExpression | ArrayExpression;

const WAS_EMPTY = " ";

const itemsOf = (node: Container): Node[] =>
  node.type === "ObjectExpression" ? node.properties : (node.elements as Node[]);
const valueOf = (item: Node): Container => (item.type === "Property" ? (item as Property).value : item) as Container;

/** Of two equal keys the last counts, as in `JSON.parse`. */
const itemAt = (node: Container, step: string | number): Node | undefined =>
  typeof step === "number"
    ? itemsOf(node)[step]
    : itemsOf(node).findLast((item) => ((item as Property).key as Literal).value === step);

/** The values along the path from the root, for as far as it exists. */
function walk(text: string, path: Path): [Container, ...Container[]] {
  let node = parseExpressionAt(text, 0, { ecmaVersion: "latest" }) as Container;
  const nodes: [Container, ...Container[]] = [node];
  for (const step of path) {
    const item = itemAt(node, step);
    if (!item) break;
    nodes.push((node = valueOf(item)));
  }
  return nodes;
}

const splice = (text: string, start: number, end: number, added = ""): string =>
  text.slice(0, start) + added + text.slice(end);
const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
const indentOf = (text: string): string => /^\s*\{\r?\n([ \t]{1,10})"/.exec(text)?.[1] ?? "  ";
const lineAt = (text: string, depth: number): string => lineEndOf(text) + indentOf(text).repeat(depth);
const print = (text: string, value: unknown, depth: number): string =>
  JSON.stringify(value, null, indentOf(text)).replaceAll("\n", lineAt(text, depth));
const nest = (path: Path, value: unknown): unknown =>
  path.reduceRight((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);

/** Replaces the value at the path, or adds it at the end. Undefined text stands for no file. */
export function withValue(text: string | undefined, path: Path, value: unknown): string {
  if (text === undefined) return `${print("", nest(path, value), 0)}\n`;
  if (!text.trim()) return text + WAS_EMPTY + print(text, nest(path, value), 0);
  const nodes = walk(text, path);
  const depth = nodes.length - 1;
  const node = nodes[depth] as Container;
  const [step, ...rest] = path.slice(depth);
  if (step === undefined) return splice(text, node.start, node.end, print(text, value, depth));

  const key = typeof step === "string" ? `${JSON.stringify(step)}: ` : "";
  const item = key + print(text, nest(rest, value), depth + 1);
  const last = itemsOf(node).at(-1);
  return last
    ? splice(text, last.end, last.end, `,${lineAt(text, depth + 1)}${item}`)
    : splice(text, node.start + 1, node.start + 1, WAS_EMPTY + item);
}

/** Takes out the value at the path, with whatever was made only to hold it. Undefined if that is the whole file. */
export function withoutValue(text: string, path: Path): string | undefined {
  const nodes = walk(text, path);
  const parent = nodes[path.length - 1];
  if (!parent) {
    const [{ start, end }] = nodes;
    return text[start - 1] === WAS_EMPTY ? splice(text, start - 1, end) : undefined;
  }
  const items = itemsOf(parent);
  const index = items.findIndex((one) => valueOf(one) === nodes[path.length]);
  const [before, item, after] = [items[index - 1], items[index] as Node, items[index + 1]];
  if (before) return splice(text, before.end, item.end);
  if (after) return splice(text, item.start, after.start);
  const wasEmpty = text.slice(parent.start + 1, item.start) === WAS_EMPTY;
  return wasEmpty ? splice(text, parent.start + 1, item.end) : withoutValue(text, path.slice(0, -1));
}
