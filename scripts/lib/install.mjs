import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { promisify } from "node:util";
import { inProject, needsShell, readJson, ROOT, run, say, whenStale, withLock } from "./project.mjs";

/** Workspaces that list what `npm start` does without. */
export const TOOLSETS = readdirSync(inProject("scripts/toolsets")).filter((name) => !name.startsWith("."));

const STAMP = "node_modules/.stamp";
const folderOf = (toolset) => `scripts/toolsets/${toolset}`;

function hasPackagesOf(folder) {
  const { dependencies, devDependencies } = readJson(folder, "package.json");
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) =>
    [folder, "."].some((owner) => existsSync(inProject(owner, "node_modules", name))),
  );
}

function flagsFor(toolsets) {
  if (toolsets.length === TOOLSETS.length) return [];
  const workspaces = toolsets.map((name) => `--workspace=${folderOf(name)}`);
  const selection = toolsets.length > 0 ? ["--include-workspace-root", ...workspaces] : ["--workspaces=false"];
  // Otherwise Playwright and Vitest come too, as optional peers of other packages.
  return [...selection, "--legacy-peer-deps"];
}

function checkNode() {
  const { node } = process.versions;
  const firsts = readJson("package.json").engines.node.match(/[\d.]+/g);
  const reaches = (first) => node.localeCompare(first, "en", { numeric: true }) >= 0;
  if (!reaches(firsts[0])) throw new Error(`Stemma needs Node.js ${firsts[0]} or later, and this is ${node}.`);
  if (!firsts.some((first) => parseInt(first) === parseInt(node) && reaches(first)))
    say(`Node.js ${node} is not one that all of Stemma's libraries support. "engines" in package.json lists those.`);
}

/**
 * Installs what starting needs and the `wanted` toolsets, and keeps any other that is there in step with the lock file.
 * Only SQLite's install script is needed, so none is run here.
 */
export async function install(wanted = []) {
  checkNode();
  if (![".", ...wanted.map(folderOf)].every(hasPackagesOf)) rmSync(inProject(STAMP), { force: true });
  await whenStale({ name: "install", sources: ["package-lock.json"], stamp: STAMP }, () => {
    say("Installing dependencies…");
    const toolsets = TOOLSETS.filter((name) => wanted.includes(name) || hasPackagesOf(folderOf(name)));
    const command = existsSync(inProject("node_modules")) ? ["install", "--no-save"] : ["ci"];
    run("npm", [...command, ...flagsFor(toolsets), "--include=dev", "--ignore-scripts", "--loglevel=error"]);
  });
}

/** A binary that was built for another version of Node is there, but does not load. */
function hasSqlite() {
  const open = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["--eval", open], { cwd: ROOT }).status === 0;
}

/** It does not block, so that a build can run meanwhile. */
export function setUpSqlite() {
  return withLock("sqlite", async () => {
    if (hasSqlite()) return;
    say("Setting up SQLite. If no prebuilt binary can be fetched it is compiled, which takes about two minutes…");
    const rebuild = ["rebuild", "better-sqlite3", "--ignore-scripts=false", "--loglevel=error"];
    await promisify(execFile)("npm", rebuild, { cwd: ROOT, shell: needsShell("npm") });
  });
}
