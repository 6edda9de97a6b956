import { messageOf } from "@/lib/integrations/hook-support";
import { agentHook } from "./agent-hook";
import { gitHook } from "./git-hook";

/** Only input that is not a hook's is an error, and its exit code, 1, does not block the session either. */
export async function run(program: string, args: string[], input: Uint8Array): Promise<void> {
  try {
    await (program === "git" ? gitHook(args) : agentHook(program, args, input));
  } catch (error) {
    console.error("stemma:", messageOf(error));
    process.exitCode = 1;
  }
}
