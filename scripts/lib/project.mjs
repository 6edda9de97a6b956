// Helpers for the set-up scripts. They run before anything is installed, so they use Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const inProject = (...parts) => join(ROOT, ...parts);
export const readJson = (...path) => JSON.parse(readFileSync(inProject(...path), "utf8"));

/** What an installed Stemma can import. Any other library must be bundled. */
export const DEPENDENCIES = Object.keys(readJson("package.json").dependencies);

/** Progress goes to standard error, so that a command's own output can be piped. */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/** On Windows npm is a batch file. */
export const needsShell = (command) => process.platform === "win32" && command === "npm";

export function run(command, args, { env, quiet = false } = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: quiet ? ["ignore", "pipe", "pipe"] : ["ignore", 2, 2],
    shell: needsShell(command),
  });
  if (status === 0) return;
  if (quiet) say(`${stdout ?? ""}${stderr ?? ""}`);
  throw new Error(`'${[command, ...args].join(" ")}' failed${error ? `: ${error.message}` : "."}`);
}

/** Runs an installed package's command with this Node. */
export function runTool(packageName, command, args, options) {
  const folder = inProject("node_modules", packageName);
  const { bin } = readJson("node_modules", packageName, "package.json");
  run(process.execPath, [join(folder, typeof bin === "string" ? bin : bin[command]), ...args], options);
}

function filesUnder(path) {
  const found = statSync(inProject(path), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [path] : [];
  return readdirSync(inProject(path)).flatMap((name) => filesUnder(`${path}/${name}`));
}

const TEST_FILE = /\.test\.tsx?$|\/testing\//;

/** Goes by content, since a checkout or a copy gives files new times. */
function fingerprint(sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesUnder).sort()) {
    if (!TEST_FILE.test(file)) hash.update(`${file}\0`).update(readFileSync(inProject(file)));
  }
  return hash.digest("hex");
}

function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

/** Runs `make` unless `stamp` shows that it last ran on the same sources. */
export async function whenStale({ name, sources, stamp }, make) {
  const isFresh = () => readIfThere(inProject(stamp)) === fingerprint(sources);
  if (isFresh()) return;
  await withLock(name, async () => {
    if (isFresh()) return;
    const before = fingerprint(sources);
    rmSync(inProject(stamp), { force: true });
    await make();
    mkdirSync(dirname(inProject(stamp)), { recursive: true });
    writeFileSync(inProject(stamp), before);
  });
}

/** One process at a time does the step called `name`. A lock left by a dead process is taken over. */
export async function withLock(name, work) {
  const lock = inProject("dist", `.${name}.lock`);
  mkdirSync(dirname(lock), { recursive: true });
  while (!tryToLock(lock)) await sleep(100);
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}

function tryToLock(lock) {
  try {
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    return false;
  }
}

function isAbandoned(lock) {
  try {
    const holder = Number(readFileSync(lock, "utf8"));
    // An empty lock is one whose holder has yet to write its id.
    if (!holder) return Date.now() - statSync(lock).mtimeMs > 5000;
    process.kill(holder, 0);
    return false;
  } catch (error) {
    return error.code === "ESRCH";
  }
}

/** Runs a script's steps, and reports a failure as its message alone. */
export async function script(steps) {
  try {
    await steps();
  } catch (error) {
    say(error.message);
    process.exit(1);
  }
}
