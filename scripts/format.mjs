import { install } from "./lib/install.mjs";
import { runTool, script } from "./lib/project.mjs";

await script(async () => {
  await install(["checks"]);
  runTool("prettier", "prettier", ["--write", "--log-level", "warn", ".", ...process.argv.slice(2)]);
});
