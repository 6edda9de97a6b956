import { messageOf } from "@/lib/integrations/hook-support";

/** Only input that is not a hook's is an error, and its exit code, 1, does not block the session either. */
export function reportBadInput(error: unknown): void {
  console.error("stemma:", messageOf(error));
  process.exitCode = 1;
}
