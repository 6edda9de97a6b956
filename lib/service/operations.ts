import { randomUUID } from "node:crypto";
import { type Caller, requireUnconfined } from "@/lib/contract/caller";
import { first } from "@/lib/contract/lists";
import { parentsNamedIn, requestOperation } from "@/lib/contract/request-operation";
import type { OperationRequest } from "@/lib/contract/schema/operations";
import type { OperationAnswer } from "@/lib/contract/schema/plan";
import { readLineage } from "@/lib/store/ledger/reader";
import { admit, lineageIdOf, requireAccess, confinementOf } from "./access";
import { operationReplay } from "./operation-replay";
import { newContext, record, write, type WriteOptions } from "./write";

export type OperationOptions = WriteOptions & {
  dryRun?: boolean;
  /** That of the plan that the caller saw. */
  basis?: string;
  /** Why, for the record. */
  reason?: string;
  /** What a new lineage comes from, if not the API: "demo" or "drill". */
  source?: string;
};

type Target = { request: OperationRequest; lineageId: string; starting: boolean };

async function targetOf(caller: Caller, request: OperationRequest): Promise<Target> {
  if (request.type !== "activate") {
    const fieldOf = (index: number): string => (request.type === "merge" ? `parents[${index}]` : "parent");
    const parents = parentsNamedIn(request);
    // The compiler would say of a parent outside a token's fleet that it is in another lineage.
    const checked = confinementOf(caller) ? parents : parents.slice(0, 1);
    const lineageIds = await Promise.all(checked.map((id, index) => lineageIdOf(caller, id, fieldOf(index))));
    return { request, lineageId: first(lineageIds), starting: false };
  }
  if (caller.role === "agent") return { request, lineageId: caller.lineageId, starting: false };

  const { id = randomUUID(), labels = {} } = request.child;
  requireUnconfined(caller, "activate a lineage outside it");
  requireAccess(caller, { id, labels, fleetId: null });
  return { request: { ...request, child: { ...request.child, id } }, lineageId: id, starting: true };
}

/** Activates, copies, forks, delegates, resets, hands off or merges. The forms and the API both come here. */
export async function performOperation(
  caller: Caller,
  asked: OperationRequest,
  options: OperationOptions = {},
): Promise<OperationAnswer> {
  const { dryRun, basis, reason, source } = options;
  const { request, lineageId, starting } = await targetOf(caller, asked);

  if (dryRun) {
    return readLineage(lineageId, async (reader) => {
      if (!starting) admit(caller, reader);
      const context = { ...newContext(caller, options.at), source };
      return (await reader.ask((facts) => requestOperation(request, facts, context, true))).answer;
    });
  }
  // A retried activation may draw another id, and so has no log to read its answer from.
  const replay = starting ? undefined : operationReplay;
  return write(caller, lineageId, { ...options, starting, replay }, async (ledger, context) => {
    const { answer, events } = await ledger.ask((facts) =>
      requestOperation(request, facts, { ...context, basis, reason, source }),
    );
    await record(ledger, events, context);
    return answer;
  });
}
