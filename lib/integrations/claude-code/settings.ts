import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { parse } from "@/lib/contract/parse";
import { decodeText } from "@/lib/importers/reading/decode";
import { messageOf } from "../hook-support";

const TIMEOUT_SECONDS = 60;

const EVENTS = { SessionStart: {}, SubagentStart: {}, PreCompact: {}, Stop: {}, SessionEnd: {} };
const OWN_COMMAND = /stemma(?:\.js)?['"]? hook claude-code(?: --.+)?$/;

const group = z.looseObject({ hooks: z.array(z.looseObject({ command: z.unknown().optional() })).optional() });
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(group)).optional() });
type Settings = z.infer<typeof settingsSchema>;

export function settingsFile(project: string, shared: boolean): string {
  return join(project, ".claude", shared ? "settings.json" : "settings.local.json");
}

/** Adds Stemma's hooks in place of any that it added before. Everything else in the file stays. */
export function addHooks(file: string, command: string): void {
  edit(file, (settings) => {
    takeOut(settings);
    const hooks = (settings.hooks ??= {});
    for (const [event, options] of Object.entries(EVENTS)) {
      const hook = { type: "command", command, timeout: TIMEOUT_SECONDS, ...options };
      (hooks[event] ??= []).push({ hooks: [hook] });
    }
    return true;
  });
}

/** False if the file had none of Stemma's hooks. */
export function removeHooks(file: string): boolean {
  return edit(file, takeOut);
}

export function hasHooks(file: string): boolean {
  return takeOut(read(file).settings);
}

function takeOut(settings: Settings): boolean {
  const { hooks = {} } = settings;
  let found = false;
  for (const [event, groups] of Object.entries(hooks)) {
    const left = groups.flatMap((one) => {
      const others = one.hooks?.filter(({ command }) => !OWN_COMMAND.test(String(command)));
      if (others?.length === one.hooks?.length) return [one];
      found = true;
      return others?.length ? [{ ...one, hooks: others }] : [];
    });
    if (left.length === 0 && groups.length > 0) delete hooks[event];
    else hooks[event] = left;
  }
  if (found && Object.keys(hooks).length === 0) delete settings.hooks;
  return found;
}

function read(file: string): { text: string; settings: Settings } {
  const text = existsSync(file) ? decodeText(readFileSync(file)) : "";
  try {
    // Parsing only checks the shape: its copy would reorder the keys.
    const settings = text.trim() ? JSON.parse(text) : {};
    parse(settingsSchema, settings, "The file");
    return { text, settings };
  } catch (error) {
    throw new Error(`${file} does not hold valid settings, so it was left as it is. ${messageOf(error)}`);
  }
}

/** Keeps the file's indentation, line ends and permissions, and any link that leads to it. */
function edit(file: string, change: (settings: Settings) => boolean): boolean {
  const { text, settings } = read(file);
  if (!change(settings)) return false;
  const existed = existsSync(file);
  const target = existed ? realpathSync(file) : file;
  if (Object.keys(settings).length === 0 && target === file) {
    rmSync(file);
    return true;
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const json = JSON.stringify(settings, null, indent) + (text && !text.endsWith("\n") ? "" : "\n");
  const draft = `${target}.${process.pid}`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, text.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json, {
    mode: existed ? statSync(target).mode : undefined,
  });
  renameSync(draft, target);
  return true;
}
