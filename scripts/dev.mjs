import { prepareCommand, runCommand } from "./lib/build.mjs";
import { script } from "./lib/project.mjs";

await script(prepareCommand);
await runCommand(["serve", "--dev", ...process.argv.slice(2)]);
