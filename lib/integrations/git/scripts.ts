import { SESSION_TRAILER } from "@/lib/importers/git/trailers";
import { shellWord } from "../hook-support";
import { ID_VARIABLES } from "./session";
import { TRAILER_IN_SHELL } from "./trailer-script";

/** git runs post-commit for every commit but a merge. */
export const OWN_HOOKS = ["prepare-commit-msg", "post-commit", "post-merge"] as const;
export type OwnHook = (typeof OWN_HOOKS)[number];

export const SIGNATURE = "# Written by 'stemma connect git'. 'stemma connect git --undo' removes it.";

export const STOPPED = "Trailers on agents' commits, or their recording, have stopped";
export const CURE = "Run 'stemma connect git' again.";

// A commit by a person should not wait for Node to start.
const MAY_BE_AN_AGENT = `[ -n "${ID_VARIABLES.map((name) => `\${${name}:+1}`).join("")}" ]`;
const HAS_TRAILER = `git cat-file commit HEAD | grep -qi '${SESSION_TRAILER}:'`;

const NEEDS_STEMMA: Record<OwnHook, string> = {
  "prepare-commit-msg": `${MAY_BE_AN_AGENT} && ! stemma_trailer "$1"`,
  "post-commit": `${MAY_BE_AN_AGENT} || ${HAS_TRAILER}`,
  "post-merge": MAY_BE_AN_AGENT,
};

function callOf(hook: OwnHook, stemma: string[]): string {
  const call = `${stemma.map(shellWord).join(" ")} hook git ${hook} "$@" </dev/null`;
  const functions = hook === "prepare-commit-msg" ? TRAILER_IN_SHELL : "";
  return `${functions}if ${NEEDS_STEMMA[hook]}; then\n  ${call} || echo "stemma: The hook failed. ${CURE}" >&2\nfi`;
}

/** Whatever becomes of Stemma, the script succeeds. */
export function ownScript(hook: OwnHook, stemma: string[]): string {
  return `#!/bin/sh\n${SIGNATURE}\n${callOf(hook, stemma)}\n`;
}

/** A hook that git runs as an agent prepares a commit, and that other tools' installers leave alone. */
export const WATCHING_HOOK = "post-index-change";

/** Speaks up if another tool has replaced Stemma's hooks. git runs it often, so it starts no program. */
export const WATCHING_SCRIPT = `#!/bin/sh
${SIGNATURE}
${MAY_BE_AN_AGENT} || exit 0
for hook in prepare-commit-msg post-commit; do
  line= && { read -r line && read -r line; } 2>/dev/null <"\${0%/*}/$hook"
  [ "$line" = ${shellWord(SIGNATURE)} ] && continue
  echo "stemma: ${STOPPED}: the $hook hook has been replaced. ${CURE}" >&2
  exit 0
done
`;

/** Runs the repository's own hook from where it is, since many find their work by their own path. */
export function forwardingScript(hook: string, folder: string, stemma: string[]): string {
  const own = OWN_HOOKS.find((name) => name === hook);
  const lines = [
    "#!/bin/sh",
    SIGNATURE,
    `stemma_hooks=$(git config --type=path --get-all core.hooksPath | grep -vFx ${shellWord(folder)} | tail -n 1)`,
    `stemma_next="\${stemma_hooks:-$(git rev-parse --git-common-dir)/hooks}"/${shellWord(hook)}`,
    // The other hook may write the message, so it goes first.
    'if [ -x "$stemma_next" ]; then "$stemma_next" "$@"; fi',
    ...(own ? ["stemma_status=$?", callOf(own, stemma), 'exit "$stemma_status"'] : []),
  ];
  return `${lines.join("\n")}\n`;
}

/** The words with which a script runs Stemma. */
export function commandIn(script: string): string[] {
  const [, call = ""] = /^ +(.+) hook git [a-z-]+ "\$@"/m.exec(script) ?? [];
  const words = call.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"));
}
