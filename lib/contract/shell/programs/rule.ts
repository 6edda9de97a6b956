import { keyOf } from "../../digest";
import type { Options } from "../options";
import type { Scene } from "../scene";
import type { Invocation } from "../walk";
import { isKnown, UNKNOWN } from "../words";

/** `operands` are those after the rule's command. */
export type Call = { invocation: Invocation; options: Options; operands: string[]; folder: string; scene: Scene };

export type Outward = {
  action: string;
  target: string;
  /** False for an act that may be repeated. So may one whose target has an unknown part. */
  once: boolean;
  proof?: RegExp;
  /** It is done once even where the command's success does not show its own. */
  unseenOutcome?: boolean;
};

/** The first rule that matches a program and its command says what it does outside this machine, if anything. */
export type Rule = {
  programs: string;
  /** Its first operands, with `|` between other spellings. Without it, the rule matches any use. */
  command?: string;
  /** The options that take a value. */
  valued?: string;
  /** Options whose value is the folder to work in. */
  folder?: string;
  /** Options with which it does nothing outward, besides `--help` and `--dry-run`. */
  harmless?: string;
  /** "reads" if it changes nothing here either. */
  acts(call: Call): Outward[] | "reads";
};

const targetOf = (parts: (string | undefined)[]): string => parts.filter(Boolean).join(" ");

export const once = (action: string, ...parts: (string | undefined)[]): Outward[] => [
  { action, target: targetOf(parts), once: true },
];

export const repeatable = (action: string, ...parts: (string | undefined)[]): Outward[] => [
  { action, target: targetOf(parts), once: false },
];

export const proved = (proof: RegExp, acts: Outward[]): Outward[] => acts.map((act) => ({ ...act, proof }));

/** Tells texts apart without keeping them, whatever their spacing. */
export const fingerprint = (text: string | undefined): string =>
  isKnown(text) ? keyOf(text.trim().replace(/\s+/g, " ")).slice(0, 12) : UNKNOWN;

/** The repository that a call is made in, or else its folder. */
export function projectOf({ scene, folder }: Call): string {
  const { repository } = scene.checkoutOf(folder);
  return isKnown(repository) ? repository : folder;
}
