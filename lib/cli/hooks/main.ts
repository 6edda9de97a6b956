import { messageOf } from "@/lib/integrations/hook-support";
import { agentHook } from "./agent-hook";
import { gitHook } from "./git-hook";

const [program = "", ...args] = process.argv.slice(3);

// Only input that is not a hook's is an error, and its exit code, 1, does not block the session either.
(program === "git" ? gitHook(args) : agentHook(program, args)).catch((error: unknown) => {
  console.error("stemma:", messageOf(error));
  process.exitCode = 1;
});
