import { policySchema } from "@/lib/contract/schema/policy";
import { DRILLS, type DrillResult } from "@/lib/drills/schema";
import { serverTransport } from "../server-transport";
import { EXIT, printable, readArgument } from "./terminal";

function print(results: DrillResult[], url: string): void {
  for (const { drill, passed, failure, lineageId } of results) {
    console.log(`${passed ? "passed" : "FAILED"}  ${DRILLS[drill].title}`);
    if (failure) console.log(`        ${printable(failure.message)}`);
    console.log(`        ${url}/lineages/${lineageId}`);
  }
  console.log(`\n${results.filter(({ passed }) => passed).length} of ${results.length} passed.`);
}

export async function drillCommand(flags: { policy?: string; json?: boolean }): Promise<void> {
  process.exitCode = EXIT.noVerdict;
  const policy = flags.policy === undefined ? undefined : await readArgument(flags.policy, policySchema);
  const server = serverTransport();
  const results = await server.call("POST /drills", { body: { policy } });
  process.exitCode = results.every(({ passed }) => passed) ? EXIT.passed : EXIT.failed;
  if (flags.json) console.log(JSON.stringify(results, null, 2));
  else print(results, server.url);
}
