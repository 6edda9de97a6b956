// Loading is most of what a hook costs. Node 20 has no compile cache of its own, so this keeps V8's.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { dataDir } from "@/lib/environment";
import type * as Hooks from "./main";

const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Each of Node's own modules is loaded at its first use, and most hooks use few. */
const lazily =
  (load: NodeJS.Require) =>
  (name: string): object =>
    new Proxy({}, { get: (_, member) => load(name)[member] });

/** A cache holds only the functions that have run, so each `kind` of hook has its own. */
export function loadHooks(bundle: string, kind: string): typeof Hooks {
  const { mtimeMs, ino } = statSync(bundle);
  // V8 checks only the length of the source.
  const file = join(dataDir(), "hook-cache", [process.version, process.arch, ino, mtimeMs, kind].join("-"));
  const cachedData = existsSync(file) ? readFileSync(file) : undefined;
  const script = new Script(readFileSync(bundle, "utf8"), { filename: bundle, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once("exit", () => keep(script, file));
  const loaded = { exports: {} };
  script.runInThisContext()(lazily(createRequire(bundle)), loaded);
  return loaded.exports as typeof Hooks;
}

function keep(script: Script, file: string): void {
  const [folder, draft] = [dirname(file), `${file}.${process.pid}`];
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, file);
    for (const path of readdirSync(folder).map((name) => join(folder, name)))
      if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path);
  } catch {
    // As in a sandbox, or on a full disk. The next hook is then only slower.
  }
}
