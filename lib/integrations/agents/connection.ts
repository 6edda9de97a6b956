import { basename } from "node:path";
import { type HookCommand, readCommand } from "./hook-command";
import { hookTable } from "./hook-table";
import type { ProgramName } from "./program";
import { ownHooks, readSettings } from "./settings";

/** Stemma's hooks in one settings file. `lacking` lists the events on which they do not run as this release's would. */
export type Connection = HookCommand & { file: string; shared: boolean; lacking: string[] };

export function connectionIn(program: ProgramName, file: string): Connection | undefined {
  const hooks = ownHooks(readSettings(file));
  const commands = hooks.map(({ command }) => readCommand(command));
  const first = commands.find(({ enforce }) => enforce) ?? commands[0];
  if (!first) return undefined;
  const lacking = Object.entries(hookTable(program, "", first.enforce))
    .filter(
      ([event, { matcher }]) =>
        !hooks.some(
          (own) => own.event === event && !own.isAsync && (!own.group.matcher || own.group.matcher === matcher),
        ),
    )
    .map(([event]) => event);
  const shared = program === "codex" ? first.stemma[0] === "stemma" : basename(file) === "settings.json";
  return { ...first, file, shared, lacking };
}
