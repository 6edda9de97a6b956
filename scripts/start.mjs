import { buildAll, runCommand } from "./lib/build.mjs";
import { script } from "./lib/project.mjs";

await script(buildAll);
await runCommand(["serve", ...process.argv.slice(2)]);
