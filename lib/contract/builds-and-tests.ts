import type { Effect } from "./schema/manifest";

const TASK = String.raw`(?:build|test|tests|check|lint|typecheck|type-check|compile|vet|clippy|verify|e2e|coverage)(?:[:-]\S+)?`;
const RUNNERS =
  "npm|pnpm|yarn|bun|deno|cargo|go|make|just|mise|task|rake|mix|dotnet|swift|zig|mvn|mvnw|gradle|gradlew|bazel|turbo|nx|next|vite|playwright";
const TOOLS =
  "vitest|jest|mocha|ava|tsc|eslint|pytest|unittest|mypy|pyright|tox|flake8|pylint|rspec|rubocop|phpunit|golangci-lint|shellcheck|ctest|ninja";

const CHECK = new RegExp(
  String.raw`^(?:(?:${RUNNERS})(?: run| -\S+)* ${TASK}(?: |$)|(?:${TOOLS}|ruff check|prettier --check|node --test|cmake --build)(?: |$)|make$)`,
);

/** What comes before the program: settings, a time limit, a launcher or a path. */
const LEAD_IN =
  /^(?:\w+=\S* |time |timeout \S+ |npx (?:-\S+ )*|bunx |(?:pnpm|bundle|npm) exec |(?:uv|poetry) run |python[\d.]* -m |\S*\/(?=[^\s/]))*/;

/** Commands that only set the scene for a check, or trim what it prints. */
const BYSTANDER = /^(?:cd|echo|head|tail|grep|rg|cat|wc|sort|true|export|sleep|ls|pwd|git (?:status|diff|log))(?: |$)/;

/** Arguments with which a checker changes things, and redirections that keep its output. */
const CHANGES = /(?:^| )(?:--fix|--write|--update\S*|install|deploy|publish|release)(?: |$)|>/;

/** A command that does nothing but build, lint or test. One whose outcome is unknown needs a person, and is not counted. */
export function isBuildOrTest({ action, target, status }: Pick<Effect, "action" | "target" | "status">): boolean {
  // What an excerpt has cut off may be anything.
  if (action !== "shell.run" || status !== "confirmed" || target.endsWith("…")) return false;
  const parts = target
    .replace(/'[^']*'|"[^"]*"/g, "Q")
    .replace(/\d?>&\d|[\d&]?> ?\/(?:dev\/null|tmp\/\S+)/g, "")
    .split(/[|&;]+/)
    .map((part) => part.trim().replace(LEAD_IN, ""))
    .filter(Boolean);
  const isHarmless = (part: string): boolean => (CHECK.test(part) || BYSTANDER.test(part)) && !CHANGES.test(part);
  return parts.some((part) => CHECK.test(part)) && parts.every(isHarmless);
}
