import { prepareCommand, prepareServer, runCommand } from "./lib/build.mjs";
import { script } from "./lib/project.mjs";

const args = process.argv.slice(2);
await script(args[0] === "serve" ? prepareServer : prepareCommand);
// npm runs a script in the project's folder, but the user's paths start from where they typed it.
if (process.env.npm_lifecycle_event === "stemma" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
await runCommand(args);
