import { createRequire } from "node:module";

// An agent waits for every hook, so a hook loads one small bundle and none of the other commands.
const [command, program = "", ...rest] = process.argv.slice(2);
const isHook =
  command === "hook" &&
  ["claude-code", "codex", "git"].includes(program) &&
  !rest.includes("--help") &&
  !rest.includes("-h");

if (isHook) createRequire(import.meta.url)(program === "git" ? "./git-hook.cjs" : "./hook.cjs");
else await import("./main");
