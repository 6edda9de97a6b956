import {
  type Command,
  type For,
  forEachChild,
  type HereDocBody,
  parse,
  type Pipeline,
  type Redirection,
  type SyntaxNode,
  type Word,
} from "unbash";
import { withoutDeepNesting } from "./nesting";
import { Scope } from "./scope";
import { isKnown, resolvePath, UNKNOWN } from "./words";
import { programIn, unwrap } from "./wrappers";

/** One program that a command would run, with its wrappers taken off and its words expanded. */
export type Invocation = {
  program: string;
  /** The program as it was written. */
  path: string;
  args: string[];
  /** Empty if nothing is piped or redirected to it. */
  input: string;
  scope: Scope;
  /** It is in a branch that may not be taken. */
  conditional: boolean;
  /** If the whole command succeeds, this has run and succeeded. */
  decisive: boolean;
};

/** Is told, in order, what a command would do. It answers with a program's output or a file's text, if it knows them. */
export type Listener = {
  run(invocation: Invocation): string | void;
  read?(path: string): string;
  write?(path: string, text: string): void;
  /** A launcher, such as `npx`, may install something before it runs a program. */
  launch?(): void;
};

type Context = Pick<Invocation, "scope" | "input" | "conditional" | "decisive"> & { depth: number };

/** How many wrappers, scripts and substitutions may be inside one another. */
const DEEPEST = 16;
const LONGEST_UNROLLED_LOOP = 20;
/** The characters that variables and loops may add to a command. Without a limit, `a=$a$a` would double them at each step. */
const MOST_EXPANDED = 8_000_000;
/** Going through a loop or a script costs far more than copying its text. */
const LOOP_WEIGHT = 200;
const SCRIPT_COST = 5000;

const NOT_A_FILE = /^\/dev\/(?:null|stdout|stderr|tty)$/;
const SETS_VARIABLES = new Set(["export", "declare", "local", "readonly", "typeset", "read", "unset"]);

/** Goes through a command without running it. False if some of it could not be parsed; the rest is still told. */
export function walk(command: string, listener: Listener, scope = new Scope(UNKNOWN)): boolean {
  const walker = new Walker(listener);
  walker.script(command, { scope, input: "", conditional: false, decisive: true, depth: 0 });
  return walker.understood;
}

class Walker {
  understood = true;
  private allowance = MOST_EXPANDED;

  constructor(private readonly listener: Listener) {}

  script(text: string, context: Context): string {
    const readable = withoutDeepNesting(text);
    // An unknown part of a script may hold any command.
    if (!isKnown(readable)) this.understood = false;
    return this.guarded(() => this.visit(parse(readable), context));
  }

  /** Returns what a command prints, or what a word expands to. */
  private visit(node: SyntaxNode, context: Context): string {
    switch (node.type) {
      case "Script":
        if (node.errors?.length) this.understood = false;
        return this.statements(node.commands, context);
      case "CompoundList":
        return this.statements(node.commands, context);
      case "Statement":
        return this.guarded(() => this.visit(node.command, node.background ? aside(context) : context));
      case "BraceGroup":
        return this.visit(node.body, context);
      case "Subshell":
        return this.visit(node.body, inSubshell(context));
      case "Pipeline":
        return this.pipeline(node, context);
      case "AndOr": {
        const lastFallback = node.operators.lastIndexOf("||") + 1;
        node.commands.forEach((command, at) => {
          if (node.operators[at - 1] === "||") this.perhaps(context, (branch) => this.visit(command, branch));
          else this.visit(command, { ...context, decisive: context.decisive && at >= lastFallback });
        });
        return UNKNOWN;
      }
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
        this.visit(node.body, { ...aside(context), scope: new Scope(UNKNOWN), input: UNKNOWN, conditional: true });
        return UNKNOWN;
      case "Redirected":
        return this.redirected(node.redirects, context, (inner) => this.visit(node.command, inner));
      case "Command":
        return this.command(node, context);

      case "Word": {
        const text = this.expanded(node, context) ?? node.value;
        return /^~(?:\/|$)/.test(node.text) ? this.variable("HOME", context) + text.slice(1) : text;
      }
      case "HereDocBody":
        return this.expanded(node, context) ?? node.text;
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
        if (node.script) return withoutLastNewlines(this.spend(this.visit(node.script, aside(context))));
        this.understood = false;
        break;
      case "ProcessSubstitution":
        if (node.script) this.visit(node.script, aside(context));
        else this.understood = false;
        return UNKNOWN;
      case "Glob":
        // A `?` or brackets are far more often part of an address than a pattern that matches a file.
        forEachChild(node, (child) => this.visit(child, context));
        return node.kind === "star" ? UNKNOWN : node.text;
    }
    forEachChild(node, (child) => this.visit(child, context));
    return UNKNOWN;
  }

  /** The parser limits nesting, but a long chain of operators can still exhaust the stack. */
  private guarded(visit: () => string): string {
    try {
      return visit();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.understood = false;
      return UNKNOWN;
    }
  }

  private statements(nodes: readonly SyntaxNode[], context: Context): string {
    const earlier = { ...context, decisive: false };
    return nodes.reduce((text, node, at) => text + this.visit(node, at === nodes.length - 1 ? context : earlier), "");
  }

  private pipeline({ commands, prefixes }: Pipeline, context: Context): string {
    const decides = context.decisive && prefixes.every(({ type }) => type !== "Negation");
    return commands.reduce((input, command, at) => {
      const stage = { ...context, input, decisive: decides && at === commands.length - 1 };
      return this.visit(command, commands.length > 1 ? inSubshell(stage) : stage);
    }, context.input);
  }

  /** Undefined for plain text. The parser reads a word again for each one that it is inside, so depth is paid for. */
  private expanded(node: Word | HereDocBody, context: Context): string | undefined {
    const { depth } = context;
    if (depth > DEEPEST || !this.affords(node.text.length * depth)) {
      this.understood = false;
      return UNKNOWN;
    }
    return node.parts && this.joined(node.parts, { ...context, depth: depth + 1 });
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
      const isBare = node.type === "Word" && /^(?:`|\$[^'"])/.test(node.text) && node.parts?.length === 1;
      return isBare ? (text.match(/\S+/g) ?? []) : text;
    });
  }

  private perhaps(context: Context, visit: (branch: Context) => void): void {
    const branch = { ...aside(context), conditional: true };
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
    const { scope, input, conditional, decisive, depth } = context;
    const program = programIn(path);
    const wrapped = depth < DEEPEST ? unwrap(program, args, input) : undefined;
    if (!wrapped) {
      const output = this.listener.run({ program, path, args, input, scope, conditional, decisive }) ?? UNKNOWN;
      followBuiltin(program, args, scope);
      return output;
    }
    if (wrapped.acts) this.listener.launch?.();
    const inner = { ...context, depth: depth + 1 };
    if (!/^(?:eval|builtin|command)$/.test(program)) inner.scope = scope.copy();
    if (wrapped.folder) inner.scope.folder = resolvePath(scope.folder, wrapped.folder);
    for (const setting of wrapped.settings) inner.scope.assign(setting);
    if (wrapped.script === undefined) return this.invoke(wrapped.words, inner);
    const script = this.affords(wrapped.script.length + SCRIPT_COST) ? wrapped.script : UNKNOWN;
    return this.script(script, { ...inner, input: wrapped.script === input ? "" : input });
  }
}

const inSubshell = (context: Context): Context => ({ ...context, scope: context.scope.copy() });
/** A subshell whose success is not the command's. */
const aside = (context: Context): Context => ({ ...inSubshell(context), decisive: false });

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
