// An agent waits for every hook, so a hook loads one small bundle and none of the other commands. This file is built as
// CommonJS, which Node starts sooner.
import { fstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadHooks } from "./hooks/load-hooks";

// Not written out in the call, so that it is left out of this bundle.
const COMMANDS: string = "../commands/main.js";

const [command, program = "", ...args] = process.argv.slice(2);
const wantsHelp = args.includes("--help") || args.includes("-h");
const isHook = command === "hook" && ["claude-code", "codex", "git"].includes(program) && !wantsHelp;

function runHook(): Promise<void> {
  const input = program === "git" || fstatSync(0).isCharacterDevice() ? Buffer.alloc(0) : readFileSync(0);
  const about = input.toString("latin1", 0, 4096).match(/(?<="(?:hook_event_name|tool_name)": ?")[A-Za-z]{1,20}/g);
  const kind = [program, ...(about?.slice(0, 2) ?? [])].join("-");
  return loadHooks(join(__dirname, "hooks.js"), kind).run(program, args, input);
}

export const finished: Promise<unknown> = isHook ? runHook() : import(COMMANDS);
