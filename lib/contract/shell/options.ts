import { listed, UNKNOWN } from "./words";

type Option = { name: string; value?: string };

/** A program's arguments, in any of the usual spellings: `--repo x`, `--repo=x`, `-R x`, `-Rx` and `-dR x`. */
export class Options {
  readonly operands: string[] = [];
  /** How many operands came before `--`, if it was given. */
  readonly beforeDashes: number | undefined;
  private readonly given: Option[] = [];

  /** `valued` lists the options that take a value. With `leadingOnly`, options end at the first operand. */
  constructor(args: string[], valued = "", { leadingOnly = false } = {}) {
    const takesValue = new Set(listed(valued));
    let at = 0;
    while (at < args.length) {
      const word = args[at] ?? "";
      const isOption = word.length > 1 && word.startsWith("-");
      if (leadingOnly && !isOption) break;
      at++;
      if (word === "--") {
        this.beforeDashes = this.operands.length;
        break;
      }
      if (!isOption) this.operands.push(word);
      for (const { name, value } of isOption ? optionsIn(word, takesValue) : [])
        this.given.push({ name, value: value ?? (takesValue.has(name) ? (args[at++] ?? UNKNOWN) : undefined) });
    }
    this.operands = this.operands.concat(args.slice(at));
  }

  has(names: string): boolean {
    return this.named(names).some(({ value }) => value !== "false");
  }

  /** The last one wins. */
  get(names: string): string | undefined {
    return this.all(names).at(-1);
  }

  all(names: string): string[] {
    return this.named(names).flatMap(({ value }) => value ?? []);
  }

  /** All the other options, in an order that does not depend on how they were written. */
  except(names: string): string[] {
    const unwanted = listed(names);
    const others = this.given.filter(({ name }) => !unwanted.includes(name));
    return others.map(({ name, value = "" }) => `${name}=${value}`).sort();
  }

  private named(names: string): Option[] {
    const wanted = listed(names);
    return this.given.filter(({ name }) => wanted.includes(name));
  }
}

const LONGEST_CLUSTER = 12;

function optionsIn(word: string, takesValue: Set<string>): Option[] {
  const equals = word.indexOf("=");
  const whole = equals < 0 ? { name: word } : { name: word.slice(0, equals), value: word.slice(equals + 1) };
  if (word.startsWith("--") || takesValue.has(whole.name)) return [whole];
  const cluster: Option[] = [];
  for (let at = 1; at < Math.min(word.length, LONGEST_CLUSTER); at++) {
    const name = `-${word[at]}`;
    if (takesValue.has(name)) return [...cluster, { name, value: word.slice(at + 1) || undefined }];
    cluster.push({ name });
  }
  // Go's programs spell long options with one dash.
  return equals < 0 ? [...cluster, whole] : [whole];
}
