// Loading is most of what a hook costs. Node 20 has no compile cache of its own, so this keeps V8's.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { dataDir } from "@/lib/environment";

const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Each of Node's own modules is loaded at its first use, and most hooks use few. */
const lazyRequire = (name: string): object => new Proxy({}, { get: (_, member) => require(name)[member] });

/** `bundle` holds one function, which takes `require`. */
export function runHooks(bundle: string): void {
  const source = readFileSync(bundle, "utf8");
  const { mtimeMs, ino } = statSync(bundle);
  const folder = join(dataDir(), "hook-cache");
  // V8 checks only the length of the source.
  const file = join(folder, [process.version, process.arch, ino, mtimeMs].join("-"));
  const cached = existsSync(file) && new Script(source, { filename: bundle, cachedData: readFileSync(file) });
  (cached || compileAndKeep(source, bundle, { folder, file })).runInThisContext()(lazyRequire);
}

function compileAndKeep(source: string, filename: string, { folder, file }: { folder: string; file: string }): Script {
  const draft = `${file}.${process.pid}`;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, "");
  } catch {
    // As in a sandbox. The hook is then only slower.
    return new Script(source, { filename });
  }
  // All of it, since the next hook may be of another kind.
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  try {
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, file);
    const isOld = (path: string): boolean => Date.now() - statSync(path).mtimeMs > KEPT_MS;
    for (const path of readdirSync(folder).map((name) => join(folder, name))) if (isOld(path)) rmSync(path);
  } catch {
    // The disk is full, or another hook is tidying too.
    rmSync(draft, { force: true });
  }
  return script;
}
