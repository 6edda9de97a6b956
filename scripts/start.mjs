import { prepareServer, runCommand } from "./lib/build.mjs";
import { script } from "./lib/project.mjs";

await script(prepareServer);
await runCommand(["serve", ...process.argv.slice(2)]);
