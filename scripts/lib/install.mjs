import { existsSync } from "node:fs";
import { inProject, readJson, run, say, withLock } from "./project.mjs";

function isInstalled() {
  return Object.entries(readJson("package-lock.json").packages).every(
    ([folder, { version, optional, devOptional }]) =>
      !folder ||
      (existsSync(inProject(folder, "package.json"))
        ? readJson(folder, "package.json").version === version
        : optional || devOptional),
  );
}

const hasSqlite = () => existsSync(inProject("node_modules/better-sqlite3/build/Release/better_sqlite3.node"));

function checkNode() {
  const needed = readJson("package.json").engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(needed, "en", { numeric: true }) < 0) {
    throw new Error(`Stemma needs Node.js ${needed} or later, and this is ${process.versions.node}.`);
  }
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
