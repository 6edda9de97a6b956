import { join } from "node:path";
import { runHooks } from "./hooks/load-hooks";

// An agent waits for every hook, so a hook loads one small bundle and none of the other commands. This file is built as
// CommonJS, which Node starts sooner.
const [command, program = "", ...rest] = process.argv.slice(2);
const wantsHelp = rest.includes("--help") || rest.includes("-h");
const isHook = command === "hook" && ["claude-code", "codex", "git"].includes(program) && !wantsHelp;

// Not written out in the call, so that it is left out of this bundle.
const COMMANDS: string = "../commands/main.js";

export const finished = isHook ? runHooks(join(__dirname, "hooks.js")) : import(COMMANDS);
