import { Options } from "../options";
import type { Scene } from "../scene";
import type { Invocation } from "../walk";
import { listed, resolvePath } from "../words";
import { DEPLOY_RULES } from "./deploys";
import { GITHUB_RULES } from "./github";
import { GITLAB_RULES } from "./gitlab";
import { HTTP_RULES } from "./http";
import { INFRASTRUCTURE_RULES } from "./infrastructure";
import { PACKAGE_RULES } from "./packages";
import type { Outward, Rule } from "./rule";

const RULES: Rule[] = [
  GITHUB_RULES,
  GITLAB_RULES,
  PACKAGE_RULES,
  DEPLOY_RULES,
  INFRASTRUCTURE_RULES,
  HTTP_RULES,
].flat();

/** These run an installed program by its name alone. */
const RUNNER = /^(?:pnpm|yarn|bun)$/;

const isFor = ({ programs }: Rule, program: string): boolean => programs.split(" ").includes(program);

/** What a program does outside this machine. Empty if its work is local. */
export function outwardActsOf(invocation: Invocation, scene: Scene): Outward[] | "reads" {
  const { program, args, scope } = invocation;
  const [first = ""] = args;
  if (RUNNER.test(program) && DEPLOY_RULES.some((rule) => isFor(rule, first)))
    return outwardActsOf({ ...invocation, program: first, args: args.slice(1) }, scene);
  for (const rule of RULES.filter((one) => isFor(one, program))) {
    for (const command of (rule.command ?? "").split("|").map(listed)) {
      if (!command.every((word) => args.includes(word))) continue;
      const options = new Options(args, `${rule.valued ?? ""} ${rule.folder ?? ""}`);
      if (!command.every((word, at) => options.operands[at] === word)) continue;
      if (options.has("--help -help") || (rule.command && options.has("-h") && args.includes("-h"))) return "reads";
      if (options.has(rule.harmless ?? "") || isDryRun(options)) return [];
      const folder = resolvePath(scope.folder, options.get(rule.folder ?? "") ?? ".");
      return rule.acts({ invocation, options, operands: options.operands.slice(command.length), folder, scene });
    }
  }
  return [];
}

const isDryRun = (options: Options): boolean =>
  options.has("--dry-run --dryrun") && options.get("--dry-run") !== "none";
