import { StemmaError } from "@/lib/client";
import { canonical, digest, keyOf } from "@/lib/contract/digest";
import { maskSecrets } from "@/lib/contract/recording/secrets";
import { action as actionSchema } from "@/lib/contract/schema/primitives";
import type { ActDescription } from "@/lib/runtimes/guard-types";
import type { Fields } from "./messages";
import { argumentsNamedBy, type Rule } from "./rules";
import { argumentAt, fill } from "./template";

/** A lease cannot be renewed, so it has to outlast a slow tool, and a person who is asked something meanwhile. */
const LEASE_SECONDS = 15 * 60;
const LONGEST_TARGET = 300;
const LONGEST_SUMMARY = 2000;

/** A name that is no valid action is made into one, with a digest that keeps two such names apart. */
export function defaultAction(tool: string): string {
  if (actionSchema.safeParse(`mcp.${tool}`).success) return `mcp.${tool}`;
  return `mcp.${tool.slice(0, 100).replace(/[^\w-]+/g, "_")}-${keyOf(tool).slice(0, 8)}`;
}

/** Without the secrets that can be recognised. Texts that differ only in those, or after the cut, still differ. */
function shortened(text: string, longest: number): string {
  // Masking looks past the cut, for a secret that straddles it.
  const masked = maskSecrets(text.slice(0, 2 * longest));
  if (masked === text && text.length <= longest) return text;
  const ending = `… #${keyOf(text)}`;
  return masked.slice(0, longest - ending.length).toWellFormed() + ending;
}

/** So that whoever approves a call sees what its target and amount leave out. */
function otherArguments(input: Fields, rule: Rule): string | undefined {
  const named = new Set(argumentsNamedBy(rule).map(({ name }) => name));
  const others = rule.target ? Object.entries(input).filter(([name]) => !named.has(name)) : [];
  return others.length > 0 ? shortened(canonical(Object.fromEntries(others)), LONGEST_TARGET) : undefined;
}

export function actOf(tool: string, input: Fields, rule: Rule): ActDescription {
  const missing = argumentsNamedBy(rule).find(({ name }) => argumentAt(name, input) === undefined);
  if (missing) throw new StemmaError("invalid-request", `'${tool}' needs the argument '${missing.name}'.`);
  const { action = defaultAction(tool), target, amount, summary, leaseSeconds = LEASE_SECONDS } = rule;
  return {
    action,
    target: shortened(target ? fill(target, input) : canonical(input), LONGEST_TARGET),
    amount: amount && { value: fill(amount.value, input), unit: fill(amount.unit, input) },
    for: rule.for && fill(rule.for, input),
    summary: summary ? shortened(fill(summary, input), LONGEST_SUMMARY) : otherArguments(input, rule),
    // Stemma keeps only a digest anyway, and the arguments may be larger than a request to it can be.
    params: digest(input),
    leaseSeconds,
  };
}
