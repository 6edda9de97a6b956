import { installBrowser } from "./lib/browser.mjs";
import { buildAll } from "./lib/build.mjs";
import { TOOLSETS } from "./lib/install.mjs";
import { runTool, say, script } from "./lib/project.mjs";

const CHECKS = {
  format: ["prettier", "prettier", ["--check", "--log-level", "warn", "."]],
  lint: ["eslint", "eslint", ["--max-warnings", "0"]],
  types: ["typescript", "tsc", []],
  unit: ["vitest", "vitest", ["run"]],
  browser: ["@playwright/test", "playwright", ["test"]],
};

function passes(name) {
  say(`\n== ${name}`);
  try {
    runTool(...CHECKS[name]);
    return true;
  } catch {
    return false;
  }
}

await script(async () => {
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Error(`There is no check called '${unknown}'. Choose from ${Object.keys(CHECKS).join(", ")}.`);
  const names = asked.length > 0 ? asked : Object.keys(CHECKS);

  await buildAll({ toolsets: TOOLSETS });
  if (names.includes("browser")) await installBrowser();
  const failed = names.filter((name) => !passes(name));

  if (!process.env.TEST_DATABASE_URL) {
    say("\nLeft out: the store's tests and the fault tests on PostgreSQL. Set TEST_DATABASE_URL to run them too.");
  }
  if (failed.length > 0) throw new Error(`\nFailed: ${failed.join(", ")}.`);
  say(`\nPassed: ${names.join(", ")}.`);
});
