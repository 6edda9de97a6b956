import { type AnyNode, parse } from "acorn";
import { ancestor } from "acorn-walk";

/** A call of `tools.<tool>(input)`, as far as the script's text tells. The script is never run. */
export type WrittenCall = {
  tool: string;
  /** What is only known at run time stands as `${its source}`. */
  input: unknown;
  isExact: boolean;
  /** It is in no branch, loop or function, so it runs once unless the script fails first. */
  isCertain: boolean;
};

const MAY_NOT_RUN = /^(?:If|Conditional|Logical|Switch|For|While|DoWhile|Catch)|Function/;

/** In the order in which they are written. Undefined if the source is not JavaScript. */
export function callsWrittenIn(source: string): WrittenCall[] | undefined {
  const values = new Values(source);
  const calls: WrittenCall[] = [];
  try {
    ancestor(parse(source, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true }), {
      VariableDeclaration({ kind, declarations }) {
        for (const { id, init } of declarations)
          if (id.type === "Identifier") values.declare(id.name, kind === "const" ? init : undefined);
      },
      CallExpression({ callee, arguments: [argument] }, _, ancestors) {
        if (callee.type !== "MemberExpression") return;
        const { object, property, computed } = callee;
        if (object.type !== "Identifier" || object.name !== "tools") return;
        values.isExact = true;
        const tool = values.nameOf(property, computed);
        const input = argument ? values.of(argument) : {};
        const isCertain = !ancestors.some(({ type }) => MAY_NOT_RUN.test(type));
        calls.push({ tool, input, isExact: values.isExact, isCertain });
      },
    });
  } catch {
    return undefined;
  }
  return calls;
}

/** Works out literals, and constants that hold them. */
class Values {
  isExact = true;
  private readonly constants = new Map<string, AnyNode | null | undefined>();
  /** Constants that are made of one another could grow without bound. */
  private allowance: number;

  constructor(private readonly source: string) {
    this.allowance = 10 * source.length;
  }

  declare(name: string, value: AnyNode | null | undefined): void {
    // Scopes are not followed, so a name that is declared twice is unknown.
    this.constants.set(name, this.constants.has(name) ? undefined : value);
  }

  nameOf(key: AnyNode, computed: boolean): string {
    return key.type === "Identifier" && !computed ? key.name : String(this.of(key));
  }

  of(node: AnyNode): unknown {
    switch (node.type) {
      case "Literal":
        return node.regex || node.bigint ? node.raw : node.value;
      case "TemplateLiteral":
        return node.quasis
          .map(({ value }, at) => `${value.cooked}${node.expressions[at] ? String(this.of(node.expressions[at])) : ""}`)
          .join("");
      case "ArrayExpression":
        return node.elements.map((element) => element && this.of(element));
      case "ObjectExpression":
        return Object.fromEntries(
          node.properties.map((field) =>
            field.type === "Property"
              ? [this.nameOf(field.key, field.computed), this.of(field.value)]
              : ["...", this.unknown(field.argument)],
          ),
        );
      case "BinaryExpression": {
        const parts = node.operator === "+" ? [this.of(node.left), this.of(node.right)] : [];
        return parts.some((part) => typeof part === "string") ? parts.join("") : this.unknown(node);
      }
      case "Identifier": {
        const value = this.constants.get(node.name);
        return value && (this.allowance -= value.end - value.start) > 0 ? this.of(value) : this.unknown(node);
      }
      default:
        return this.unknown(node);
    }
  }

  private unknown({ start, end }: AnyNode): string {
    this.isExact = false;
    return `\${${this.source.slice(start, end)}}`;
  }
}
