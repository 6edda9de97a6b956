import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { buildClientTypes } from "./client-types.mjs";
import { generate } from "./generate.mjs";
import { install, setUpSqlite } from "./install.mjs";
import { DEPENDENCIES, inProject, ROOT, runTool, say, whenStale } from "./project.mjs";

const SHARED_SOURCES = ["lib", "prisma", "scripts/lib", "package.json", "package-lock.json", "tsconfig.json"];
const APP_SOURCES = [
  "app",
  "components",
  "public",
  "proxy.ts",
  "instrumentation-client.ts",
  "next.config.mjs",
  "postcss.config.mjs",
];
const RUNTIMES = ["langgraph", "ai", "openai-agents"];
const CURRENT_CHUNKS = inProject("dist/commands/.current.json");
const DAY_MS = 24 * 3600 * 1000;

const BUNDLE_OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  external: DEPENDENCIES,
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "error",
  write: false,
};

/** Bundles the `stemma` command and the SDK. A command's code is a chunk of its own if it is imported with `import()`. */
export function buildCommand() {
  return whenStale({ name: "command", sources: SHARED_SOURCES, stamp: "dist/cli/.stamp" }, async () => {
    const { build } = await import("esbuild");
    const { outputFiles } = await build({
      ...BUNDLE_OPTIONS,
      entryPoints: ["lib/cli/main.ts"],
      outdir: "dist/commands",
      splitting: true,
    });
    const isEntry = ({ path }) => Number(path.endsWith("main.js"));
    for (const { path, contents } of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) replaceFile(path, contents);
    writeFileSync(CURRENT_CHUNKS, JSON.stringify(outputFiles.map(({ path }) => basename(path))));
    // Recent ones stay, since a running command may yet import them.
    removeOldChunks(DAY_MS);

    await bundleEntry(build);
await bundleSdk(build);
  });
}

/** The hooks are one file with all that they use, since finding and compiling modules is most of what a hook costs. */
async function bundleEntry(build) {
  const options = { ...BUNDLE_OPTIONS, external: [], format: "cjs", outdir: "dist/cli" };
  const hooks = await build({
    ...options,
    entryPoints: { hooks: "lib/cli/hooks/main.ts" },
    minify: true,
    banner: { js: "(function (require) {" },
    footer: { js: "})" },
  });
  const entry = await build({
    ...options,
    entryPoints: { stemma: "lib/cli/entry.ts" },
    banner: { js: "#!/usr/bin/env node" },
  });
  replaceFile(inProject("dist/cli/package.json"), '{ "type": "commonjs" }\n');
  for (const { path, contents } of [...hooks.outputFiles, ...entry.outputFiles]) replaceFile(path, contents);
}

/** Its entry points share their chunks, so that `StemmaError` is the same class through each. */
async function bundleSdk(build) {
  const { outputFiles } = await build({
    ...BUNDLE_OPTIONS,
    external: ["@langchain/*", "zod"],
    entryPoints: {
      client: "lib/sdk.ts",
      ...Object.fromEntries(RUNTIMES.map((name) => [name, `lib/runtimes/${name}/index.ts`])),
    },
    outdir: "dist/sdk",
    chunkNames: "shared-[hash]",
    splitting: true,
  });
  for (const { path, contents } of outputFiles) replaceFile(path, contents);
  const current = outputFiles.map(({ path }) => basename(path));
  for (const name of readdirSync(inProject("dist/sdk"))) {
    if (!current.includes(name)) rmSync(inProject("dist/sdk", name));
  }
}

/** A project that installs Stemma from this folder reads them here. */
function buildTypes() {
  return whenStale({ name: "types", sources: SHARED_SOURCES, stamp: "dist/.types-stamp" }, buildClientTypes);
}

/** Another `stemma` may be starting, and must not read half a file. */
function replaceFile(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, contents, { mode: 0o755 });
  renameSync(`${path}.new`, path);
}

export function removeOldChunks(olderThanMs) {
  const current = JSON.parse(readFileSync(CURRENT_CHUNKS, "utf8"));
  for (const name of readdirSync(inProject("dist/commands"))) {
    const path = inProject("dist/commands", name);
    const isOld = name.endsWith(".js") && !current.includes(name);
    if (isOld && Date.now() - statSync(path).mtimeMs >= olderThanMs) rmSync(path);
  }
}

export function buildDashboard() {
  const sources = [...SHARED_SOURCES, ...APP_SOURCES];
  return whenStale({ name: "dashboard", sources, stamp: ".next/.stamp" }, () => {
    say("Building the dashboard…");
    runTool("next", "next", ["build"], { env: { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" }, quiet: true });
    // Turbopack reaches an unbundled library through a link there, which `npm pack` leaves out.
    if (existsSync(inProject(".next/node_modules")))
      throw new Error("The pages import a library in .next/node_modules. See Dependencies in docs/development.md.");
  });
}

async function installAndBuild(steps, { toolsets, native = true }) {
  await install(toolsets);
  async function runSteps() {
    for (const step of [generate, buildCommand, ...steps]) await step();
  }
  // Both are awaited to their end, so that a failure leaves no compiler running.
  const outcomes = await Promise.allSettled([native && setUpSqlite(), runSteps()]);
  const failure = outcomes.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

/** Everything that the `stemma` command needs, short of the dashboard. */
export function prepareCommand({ toolsets } = {}) {
  return installAndBuild([], { toolsets });
}

export function prepareServer() {
  return installAndBuild([buildDashboard], {});
}

export function buildAll({ toolsets, native } = {}) {
  return installAndBuild([buildTypes, buildDashboard], { toolsets, native });
}

/** In this process, so that signals and standard input reach it. */
export async function runCommand(args) {
  process.argv = [process.execPath, inProject("dist/cli/stemma.js"), ...args];
  await (await import("../../dist/cli/stemma.js")).finished;
}
