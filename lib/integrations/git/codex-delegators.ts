import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { headerOf } from "../codex/program";

const DAY_MS = 86_400_000;

/** A thread's id begins with its time, and its rollout is in the folder of that day in some time zone. */
function rolloutOf(thread: string, sessions: string): string | undefined {
  const begun = parseInt(thread.replace("-", "").slice(0, 12), 16);
  for (const time of [begun, begun - DAY_MS, begun + DAY_MS].filter(Number.isFinite)) {
    const folder = join(sessions, ...new Date(time).toISOString().slice(0, 10).split("-"));
    const name = existsSync(folder) && readdirSync(folder).find((file) => file.includes(thread));
    if (name) return join(folder, name);
  }
  return undefined;
}

/** The threads above a subagent's, the root first. Its shell knows only the root, and the rollouts know those between. */
export function delegatorsOf(thread: string, root: string, codexHome: string | undefined): string[] {
  const sessions = join(codexHome || join(homedir(), ".codex"), "sessions");
  const chain = new Set([thread]);
  for (const below of chain) {
    const above = headerOf(rolloutOf(below, sessions))?.spawnedBy;
    if (above && above !== root) chain.add(above);
  }
  return [root, ...[...chain].slice(1).reverse()];
}
