import { keyOf } from "../digest";
import { excerpt } from "../recording/excerpt";
import { followGit } from "./git";
import type { Place } from "./place";
import { outwardActsOf } from "./programs/outward";
import { fingerprint, type Outward } from "./programs/rule";
import { isReader } from "./reads";
import { Scene } from "./scene";
import { Scope } from "./scope";
import { type Invocation, type Listener, walk } from "./walk";
import { isKnown, resolvePath, UNKNOWN } from "./words";

export { type Checkout, type Place, repositoryAt } from "./place";

export type CallAct = {
  action: string;
  /** What makes two calls the same act. It holds no secret that can be recognised. */
  target: string;
  /** "authority" is for local work, "limits" for what may be repeated, and "gate" for what may be done once. */
  check: "authority" | "limits" | "gate";
  /** What the output of a success has, such as the address of a pull request. */
  proof?: RegExp;
  /** A digest of its arguments, so that an approval of one push is none of a forced one. */
  variant?: string;
  /** The command can succeed though this fails. */
  inconclusive?: boolean;
  /** Nothing runs after it but a trimming of its output, so a failure is its own or came before it. */
  isLast?: true;
};

const LONGEST_TARGET = 200;

/** Local work after which a version, a body's file and the commit are what they were. */
const LEAVES_SOURCES =
  /^(?:(?:export|set|unset|mkdir|pushd|popd|exit|break|continue|tsc)(?: |$)|(?:npm|pnpm|yarn|bun|cargo|uv|poetry|gem|make)(?: run)?(?: (?:build|ci|test|lint|check)(?: |$)|$))/;

const TRIMS_OUTPUT = ["head", "tail", "cat"];

/** What a shell command would do, in order. Empty if it plainly only reads. The command is never run. */
export function actsOfCommand(command: string, place: Place): CallAct[] {
  const scene = new Scene(place);
  const acts: CallAct[] = [];
  const counted = new Set<string>();
  let latest: CallAct[] = [];

  function add(act: CallAct): void {
    latest.push(act);
    // A retry or a fallback in the same command is not a repeat.
    const key = `${act.action} ${act.target}`;
    if (act.check === "limits" || !counted.has(key)) acts.push(act);
    counted.add(key);
  }

  let shown: string | undefined;
  function addLocal(action: string): void {
    add({ action, target: (shown ??= excerpt(command, LONGEST_TARGET) || "a command"), check: "authority" });
  }

  function run(invocation: Invocation): string {
    if (!TRIMS_OUTPUT.includes(invocation.program) || !invocation.input) latest = [];
    if (isReader(invocation)) return scene.outputOf(invocation);
    const { program, args } = invocation;
    const found = program === "git" ? followGit(invocation, scene) : outwardActsOf(invocation, scene);
    if (found === "reads") return UNKNOWN;
    if (found === "commits") addLocal("git.commit");
    else if (found.length > 0) for (const act of found) add(checked(act, invocation));
    else {
      addLocal("shell.run");
      if (program !== "git" && !LEAVES_SOURCES.test([program, ...args.slice(0, 2)].join(" "))) scene.changeFiles();
    }
    return UNKNOWN;
  }

  function write(path: string, text: string): void {
    addLocal("shell.run");
    scene.write(path, text);
  }

  const scope = new Scope(resolvePath("", place.folder));
  if (place.home) scope.set("HOME", place.home);
  const listener: Listener = { run, write, read: (path) => scene.read(path), launch: () => addLocal("shell.run") };
  if (!walk(command, listener, scope)) addLocal("shell.run");
  for (const act of latest) if (act.check !== "authority") act.isLast = true;
  return acts;
}

function checked({ once, unseenOutcome, target, ...named }: Outward, { args, decisive }: Invocation): CallAct {
  const act = { ...named, variant: keyOf(args.join("\n").toWellFormed()), inconclusive: !decisive };
  const shown = excerpt(target.replaceAll(UNKNOWN, "?"), LONGEST_TARGET) || "?";
  // A failure that looked like a success, as in `gh pr merge | tail`, would rule out the retry.
  const canBeGated = isKnown(target) && (decisive || act.proof || unseenOutcome);
  if (!once || !canBeGated) return { ...act, target: shown, check: "limits" };
  if (shown === target) return { ...act, target, check: "gate" };
  // Cutting and masking must not make two acts one.
  const mark = fingerprint(target);
  return { ...act, target: `${excerpt(target, LONGEST_TARGET - mark.length - 1)} ${mark}`, check: "gate" };
}
