// Stemma's hooks in a settings file. Claude Code's and Codex's have the same shape.
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { parse } from "@/lib/contract/parse";
import { decoderFor } from "@/lib/importers/reading/decode";
import { messageOf } from "../hook-support";
import { isOwnCommand } from "./hook-command";
import type { HookTable } from "./hook-table";
import { type Path, withoutValue, withValue } from "./json-edit";

const group = z.looseObject({ hooks: z.array(z.looseObject({ command: z.unknown().optional() })).optional() });
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(group)).optional() });
export type Settings = z.infer<typeof settingsSchema>;

/** `path` leads to the hook's group, or to the hook itself if the group has others. */
export type OwnHook = { event: string; command: string; isAsync: boolean; group: z.infer<typeof group>; path: Path };

/** `text` keeps any byte order mark, and is undefined if there is no file. */
type Source = { text: string | undefined; encoding: string };

export const readSettings = (file: string): Settings => settingsIn(read(file).text);

export function ownHooks({ hooks = {} }: Settings): OwnHook[] {
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap((group, place) =>
      (group.hooks ?? []).flatMap(({ command, async }, index, { length }) => {
        const path = ["hooks", event, place, ...(length > 1 ? ["hooks", index] : [])];
        return isOwnCommand(command) ? [{ event, command, isAsync: Boolean(async), group, path }] : [];
      }),
    ),
  );
}

/** Stemma's earlier hooks are replaced where they stand, since Codex trusts each hook by its place in the file. False if nothing changed. */
export function addHooks(file: string, table: HookTable): boolean {
  const source = read(file);
  let { text } = source;
  for (const [event, group] of Object.entries(table)) {
    const settings = settingsIn(text);
    const earlier = ownHooks(settings).find((own) => own.event === event && !own.path.includes("hooks", 2));
    if (isDeepStrictEqual(earlier?.group, group)) continue;
    text = withValue(text, earlier?.path ?? ["hooks", event, settings.hooks?.[event]?.length ?? 0], group);
  }
  text = without(text, (own, all) => {
    const isNew = (one: OwnHook): boolean => one.event === own.event && isDeepStrictEqual(one.group, table[own.event]);
    return own !== all.find(isNew);
  });
  return save(file, source, text);
}

/** False if the file had none of Stemma's hooks. */
export function removeHooks(file: string): boolean {
  const source = read(file);
  return save(
    file,
    source,
    without(source.text, () => true),
  );
}

function without(text: string | undefined, goes: (own: OwnHook, all: OwnHook[]) => boolean): string | undefined {
  for (;;) {
    const all = ownHooks(settingsIn(text));
    const own = all.findLast((one) => goes(one, all));
    if (!text || !own) return text;
    text = withoutValue(text, own.path);
  }
}

const settingsIn = (text = ""): Settings => (text.trim() ? JSON.parse(text.trim()) : {});

function read(file: string): Source {
  // A link that leads nowhere is not to be replaced.
  if (!existsSync(join(dirname(file), "/")) || !lstatSync(file, { throwIfNoEntry: false }))
    return { text: undefined, encoding: "utf-8" };
  try {
    const bytes = readFileSync(file);
    const decoder = decoderFor(bytes, { fatal: true, ignoreBOM: true });
    const text = decoder.decode(bytes);
    parse(settingsSchema, settingsIn(text), "The file");
    return { text, encoding: decoder.encoding };
  } catch (error) {
    throw new Error(`${file} does not hold valid settings, so it was left as it is. ${messageOf(error)}`);
  }
}

/** Keeps the file's encoding and permissions, and any link that leads to it. */
function save(file: string, { text: before, encoding }: Source, text: string | undefined): boolean {
  if (text === before) return false;
  const existed = existsSync(file);
  if (text === undefined && !lstatSync(file).isSymbolicLink()) {
    rmSync(file);
    removeIfEmpty(dirname(file));
    return true;
  }
  const target = existed ? realpathSync(file) : file;
  const bytes = Buffer.from(text ?? "{}\n", encoding === "utf-8" ? "utf8" : "utf16le");
  const draft = `${target}.${process.pid}`;
  mkdirSync(dirname(target), { recursive: true });
  const mode = existed ? statSync(target).mode : undefined;
  writeFileSync(draft, encoding === "utf-16be" ? bytes.swap16() : bytes, { mode });
  // The umask may have taken some away.
  if (mode) chmodSync(draft, mode);
  renameSync(draft, target);
  return true;
}

export function removeIfEmpty(folder: string): void {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length === 0)
    rmdirSync(folder);
}
