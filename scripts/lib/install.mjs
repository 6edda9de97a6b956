import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { inProject, readJson, ROOT, run, say, withLock } from "./project.mjs";

function isInstalled() {
  return Object.entries(readJson("package-lock.json").packages).every(
    ([folder, { version, optional, devOptional }]) =>
      !folder ||
      (existsSync(inProject(folder, "package.json"))
        ? readJson(folder, "package.json").version === version
        : optional || devOptional),
  );
}

/** A binary that was built for another version of Node is there, but does not load. */
function hasSqlite() {
  const open = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["--eval", open], { cwd: ROOT }).status === 0;
}

function checkNode() {
  const { node } = process.versions;
  const firsts = readJson("package.json").engines.node.match(/[\d.]+/g);
  const reaches = (first) => node.localeCompare(first, "en", { numeric: true }) >= 0;
  if (!reaches(firsts[0])) throw new Error(`Stemma needs Node.js ${firsts[0]} or later, and this is ${node}.`);
  if (!firsts.some((first) => parseInt(first) === parseInt(node) && reaches(first)))
    say(`Node.js ${node} is not one that all of Stemma's libraries support. "engines" in package.json lists those.`);
}

/** Installs what the lock file lists, unless it is there already. Only SQLite's install script is needed, so no other is run. */
export async function install({ native = true } = {}) {
  checkNode();
  await withLock("install", () => {
    if (!isInstalled()) {
      say("Installing dependencies…");
      const command = existsSync(inProject("node_modules")) ? ["install", "--no-save"] : ["ci"];
      run("npm", [...command, "--include=dev", "--ignore-scripts", "--loglevel=error"]);
    }
    if (native && !hasSqlite()) {
      say("Setting up SQLite. If no prebuilt binary can be fetched it is compiled, which takes about two minutes…");
      run("npm", ["rebuild", "better-sqlite3", "--ignore-scripts=false", "--loglevel=error"]);
    }
  });
}
