import { type Command, type For, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { Scope } from "./scope";
import { isKnown, resolvePath, UNKNOWN } from "./words";
import { programIn, unwrap } from "./wrappers";

/** One program that a command would run, with its wrappers taken off and its words expanded. */
export type Invocation = {
  program: string;
  /** The program as it was written. */
  path: string;
  args: string[];
  input: string;
  scope: Scope;
  /** It is in a branch that may not be taken. */
  conditional: boolean;
};

/** Is told, in order, what a command would do. It answers with a program's output or a file's text, if it knows them. */
export type Listener = {
  run(invocation: Invocation): string | void;
  read?(path: string): string;
  write?(path: string, text: string): void;
};

type Context = { scope: Scope; input: string; conditional: boolean; depth: number };

/** How many wrappers and `bash -c` may be inside one another. */
const DEEPEST = 16;
const LONGEST_UNROLLED_LOOP = 20;
/** The characters that variables and loops may add to a command. Without a limit, `a=$a$a` would double them at each step. */
const MOST_EXPANDED = 2_000_000;
/** A pass through a loop costs far more than copying its text. */
const LOOP_WEIGHT = 50;

const NOT_A_FILE = /^\/dev\/(?:null|stdout|stderr|tty)$/;
const SETS_VARIABLES = new Set(["export", "declare", "local", "readonly", "typeset", "read", "unset"]);

/** Goes through a command without running it. False if some of it could not be parsed; the rest is still told. */
export function walk(command: string, listener: Listener, scope = new Scope(UNKNOWN)): boolean {
  const walker = new Walker(listener);
  try {
    walker.visit(parse(command), { scope, input: UNKNOWN, conditional: false, depth: 0 });
  } catch (error) {
    // The parser limits nesting, but a long chain of operators can still exhaust the stack.
    if (error instanceof RangeError) return false;
    throw error;
  }
  return walker.understood;
}

class Walker {
  understood = true;
  private allowance = MOST_EXPANDED;

  constructor(private readonly listener: Listener) {}

  /** Returns what a command prints, or what a word expands to. */
  visit(node: SyntaxNode, context: Context): string {
    switch (node.type) {
      case "Script":
        if (node.errors?.length) this.understood = false;
        return this.joined(node.commands, context);
      case "CompoundList":
        return this.joined(node.commands, context);
      case "Statement":
        return this.visit(node.command, node.background ? inSubshell(context) : context);
      case "BraceGroup":
        return this.visit(node.body, context);
      case "Subshell":
        return this.visit(node.body, inSubshell(context));
      case "Pipeline":
        return node.commands.reduce(
          (input, command) =>
            this.visit(command, node.commands.length > 1 ? inSubshell({ ...context, input }) : context),
          context.input,
        );
      case "AndOr":
        node.commands.forEach((command, at) =>
          node.operators[at - 1] === "||"
            ? this.perhaps(context, (branch) => this.visit(command, branch))
            : this.visit(command, context),
        );
        return UNKNOWN;
      case "If":
      case "Case":
      case "While":
      case "Select":
      case "ArithmeticFor":
        forEachChild(node, (child) => this.perhaps(context, (branch) => this.visit(child, branch)));
        return UNKNOWN;
      case "For":
        return this.loop(node, context);
      case "Function":
        // It runs later, if at all, and who knows where.
        this.visit(node.body, { ...context, scope: new Scope(UNKNOWN), conditional: true });
        return UNKNOWN;
      case "Redirected":
        return this.redirected(node.redirects, context, (inner) => this.visit(node.command, inner));
      case "Command":
        return this.command(node, context);

      case "Word": {
        const text = node.parts ? this.joined(node.parts, context) : node.value;
        return /^~(?:\/|$)/.test(node.text) ? this.variable("HOME", context) + text.slice(1) : text;
      }
      case "HereDocBody":
        return node.parts ? this.joined(node.parts, context) : node.text;
      case "DoubleQuoted":
      case "LocaleString":
        return this.joined(node.parts, context);
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return node.value;
      case "Assignment":
        if (node.index) this.visit(node.index, context);
        return `${node.name}=${node.append || node.index ? UNKNOWN : ""}${this.visit(node.value, context)}`;
      case "SimpleExpansion":
        return this.variable(node.text.slice(1), context);
      case "ParameterExpansion":
        if (node.operation || node.index || node.prefix) break;
        return this.variable(node.parameter, context);
      case "CommandExpansion":
        if (node.script) return withoutLastNewlines(this.spend(this.visit(node.script, inSubshell(context))));
        this.understood = false;
        break;
      case "ProcessSubstitution":
        if (node.script) this.visit(node.script, inSubshell(context));
        else this.understood = false;
        return UNKNOWN;
      case "Glob":
        // The text is kept for a `?` in an address, which matches no file.
        forEachChild(node, (child) => this.visit(child, context));
        return node.kind === "question" ? "?" : UNKNOWN;
    }
    forEachChild(node, (child) => this.visit(child, context));
    return UNKNOWN;
  }

  private joined(nodes: readonly SyntaxNode[], context: Context): string {
    return nodes.reduce((text, node) => text + this.visit(node, context), "");
  }

  private variable(name: string, { scope }: Context): string {
    return this.spend(scope.get(name) ?? UNKNOWN);
  }

  private spend(text: string): string {
    return this.affords(text.length) ? text : UNKNOWN;
  }

  private affords(characters: number): boolean {
    if (characters > this.allowance) return false;
    this.allowance -= characters;
    return true;
  }

  /** Outside quotes, what a variable or a substitution gives is split into words. */
  private words(nodes: readonly SyntaxNode[], context: Context): string[] {
    return nodes.flatMap((node) => {
      const text = this.visit(node, context);
      const isBare = node.type === "Word" && node.parts?.length === 1 && /^(?:`|\$[^'"])/.test(node.text);
      return isBare ? (text.match(/\S+/g) ?? []) : text;
    });
  }

  private perhaps(context: Context, visit: (branch: Context) => void): void {
    const branch = { ...inSubshell(context), conditional: true };
    visit(branch);
    context.scope.doubt(branch.scope);
  }

  private loop({ name, wordlist, body }: For, context: Context): string {
    const values = wordlist ? this.words(wordlist, context) : [];
    const unrolls =
      values.length > 0 &&
      values.length <= LONGEST_UNROLLED_LOOP &&
      values.every(isKnown) &&
      this.affords(values.length * (body.end - body.pos) * LOOP_WEIGHT);
    this.perhaps(context, (branch) => {
      for (const value of unrolls ? values : [UNKNOWN]) {
        branch.scope.set(name.value, value);
        this.visit(body, branch);
      }
    });
    return UNKNOWN;
  }

  private redirected(redirects: readonly Redirection[], context: Context, run: (inner: Context) => string): string {
    if (redirects.length === 0) return run(context);
    let { input } = context;
    let printed = true;
    const files: { path: string; getsOutput: boolean }[] = [];
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        input = this.visit(redirect.body, context);
        if (redirect.operator === "<<-") input = input.replace(/^\t+/gm, "");
        continue;
      }
      const { operator, descriptor } = redirect;
      const target = redirect.target ? this.visit(redirect.target, context) : UNKNOWN;
      const path = resolvePath(context.scope.folder, target);
      if (operator === "<<<") input = `${target}\n`;
      else if (operator === "<") input = this.listener.read?.(path) ?? UNKNOWN;
      else {
        const isOutput = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
        const isDescriptor = operator.endsWith("&") && /^(?:\d+|-)$/.test(target);
        if (isOutput) printed = false;
        if (!isDescriptor && !NOT_A_FILE.test(target)) files.push({ path, getsOutput: isOutput && operator === ">" });
      }
    }
    const output = run({ ...context, input });
    for (const { path, getsOutput } of files) this.listener.write?.(path, getsOutput ? output : UNKNOWN);
    return printed ? output : UNKNOWN;
  }

  private command({ name, prefix, args, redirects }: Command, context: Context): string {
    const words = name ? this.words([name, ...args], context) : [];
    const scope = name && prefix.length > 0 ? context.scope.copy() : context.scope;
    for (const node of prefix) if (node.type === "Assignment") scope.assign(this.visit(node, context));
    return this.redirected(redirects, context, (inner) =>
      words.length > 0 ? this.invoke(words, { ...inner, scope }) : inner.input,
    );
  }

  private invoke([path = "", ...args]: string[], context: Context): string {
    const { scope, input, conditional, depth } = context;
    const program = programIn(path);
    const wrapped = depth < DEEPEST ? unwrap(program, args, input) : undefined;
    if (!wrapped) {
      const output = this.listener.run({ program, path, args, input, scope, conditional }) ?? UNKNOWN;
      followBuiltin(program, args, scope);
      return output;
    }
    if (wrapped.acts) this.listener.run({ program, path, args: [], input, scope, conditional });
    const inner = { ...context, depth: depth + 1 };
    if (!/^(?:eval|builtin|command)$/.test(program)) inner.scope = scope.copy();
    if (wrapped.folder) inner.scope.folder = resolvePath(scope.folder, wrapped.folder);
    for (const setting of wrapped.settings) inner.scope.assign(setting);
    if (wrapped.script === undefined) return this.invoke(wrapped.words, inner);
    // An unknown part of a script may hold any command.
    if (!isKnown(wrapped.script)) this.understood = false;
    return this.visit(parse(wrapped.script), { ...inner, input: wrapped.script === input ? UNKNOWN : input });
  }
}

const inSubshell = (context: Context): Context => ({ ...context, scope: context.scope.copy() });

function followBuiltin(program: string, args: string[], scope: Scope): void {
  if (program === "cd" || program === "pushd") {
    const [path = scope.get("HOME") ?? UNKNOWN] = args.filter((word) => !/^-[LP-]$/.test(word));
    const next = path === "-" ? (scope.get("OLDPWD") ?? UNKNOWN) : resolvePath(scope.folder, path);
    scope.set("OLDPWD", scope.folder);
    scope.folder = next;
  } else if (program === "popd") scope.folder = UNKNOWN;
  else if (SETS_VARIABLES.has(program))
    for (const word of args) if (program !== "export" || word.includes("=")) scope.assign(word);
}

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}
