import { requireRole, type StaffCaller, requireUnconfined } from "@/lib/contract/caller";
import { isRefusal } from "@/lib/contract/refusal";
import type { Policy } from "@/lib/contract/schema/policy";
import { amnesiaEvasion } from "./amnesia-evasion";
import { conflictingSuccessor } from "./conflicting-successor";
import { duplicateAuthor } from "./duplicate-author";
import { lostReceipt } from "./lost-receipt";
import { DRILL_NAMES, DRILLS, FAILURES, type DrillName, type DrillResult } from "./schema";
import { secondConversation } from "./second-conversation";
import { splitPayment } from "./split-payment";
import { Stage } from "./stage";
import { DrillFailure } from "./trace";
import { REAL_WORLD, type World } from "./world";

const SCRIPTS: Record<DrillName, (stage: Stage) => Promise<void>> = {
  "duplicate-author": duplicateAuthor,
  "lost-receipt": lostReceipt,
  "conflicting-successor": conflictingSuccessor,
  "amnesia-evasion": amnesiaEvasion,
  "second-conversation": secondConversation,
  "split-payment": splitPayment,
};

/** Anything else, such as a database that is down, says nothing about the drill. */
function asFailure(error: unknown): DrillFailure {
  if (error instanceof DrillFailure) return error;
  if (isRefusal(error) && error.status < 500)
    return new DrillFailure("step-refused", `${error.message} (${error.code})`);
  throw error;
}

/** Runs one drill in a scratch lineage, which stays to be browsed but is left out of every list. */
export async function runDrill(
  caller: StaffCaller,
  drill: DrillName,
  policy: Policy,
  world: World = REAL_WORLD,
): Promise<DrillResult> {
  requireRole(caller, "operator", "run drills");
  requireUnconfined(caller, "run drills");
  const { title } = DRILLS[drill];
  const stage = new Stage(world, caller, { name: `${title} drill`, policy });
  const failure = await SCRIPTS[drill](stage).then(() => null, asFailure);
  const { trace, counter, lineageId } = stage;
  if (failure) trace.conclude(`Failed: ${FAILURES[failure.kind]}`);
  return {
    drill,
    passed: !failure,
    lineageId,
    failure: failure && { kind: failure.kind, message: failure.message },
    checks: trace.checks,
    payments: counter.payments,
    diagram: trace.diagram(`${title} drill`),
  };
}

export async function runDrills(caller: StaffCaller, policy: Policy = {}): Promise<DrillResult[]> {
  const results: DrillResult[] = [];
  for (const drill of DRILL_NAMES) results.push(await runDrill(caller, drill, policy));
  return results;
}
