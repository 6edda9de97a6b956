import { Options } from "../options";
import type { Scene } from "../scene";
import type { Invocation } from "../walk";
import { listed, resolvePath } from "../words";
import { GITHUB_RULES } from "./github";
import type { Outward, Rule } from "./rule";

const RULES: Rule[] = [...GITHUB_RULES];

let byProgram: Map<string, Rule[]> | undefined;

function rulesFor(program: string): Rule[] {
  if (!byProgram) {
    byProgram = new Map();
    for (const rule of RULES)
      for (const name of listed(rule.programs)) byProgram.set(name, [...(byProgram.get(name) ?? []), rule]);
  }
  return byProgram.get(program) ?? [];
}

/** What a program does outside this machine. Empty if its work is local. */
export function outwardActsOf(invocation: Invocation, scene: Scene): Outward[] | "reads" {
  const { program, args, scope } = invocation;
  for (const rule of rulesFor(program)) {
    for (const command of (rule.command ?? "").split("|").map(listed)) {
      if (!command.every((word) => args.includes(word))) continue;
      const options = new Options(args, `${rule.valued ?? ""} ${rule.folder ?? ""}`);
      if (!command.every((word, at) => options.operands[at] === word)) continue;
      if (options.has("--help -help")) return "reads";
      if (options.has(rule.harmless ?? "") || isDryRun(options)) return [];
      const folder = resolvePath(scope.folder, options.get(rule.folder ?? "") ?? ".");
      return rule.acts({ invocation, options, operands: options.operands.slice(command.length), folder, scene });
    }
  }
  return [];
}

const isDryRun = (options: Options): boolean =>
  options.has("--dry-run --dryrun") && options.get("--dry-run") !== "none";
