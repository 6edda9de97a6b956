import type { Caller } from "@/lib/contract/caller";
import { standingResults } from "@/lib/contract/evolve/handoffs";
import type { SessionCompliance } from "@/lib/api/schemas/connect";
import type { Page } from "@/lib/api/schemas/lineage";
import { currentIdentity } from "@/lib/contract/state/ledgers";
import type { ConstraintResult, IdentityRow, IncarnationRow } from "@/lib/contract/state/rows";
import type { LineageReader } from "@/lib/store/ledger/reader";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { pageOfRows } from "@/lib/store/lists/lineages";
import { placedAt } from "@/lib/store/log/erased";
import { read } from "./access";

/** A session reports on itself in the handoff that ends it. */
async function ownResults({ tx, lineageId }: LineageReader, { endedSeq }: IncarnationRow): Promise<ConstraintResult[]> {
  const end = endedSeq === null ? null : await placedAt(tx, lineageId, endedSeq);
  if (end?.type !== "operation.committed" || !end.data.handoff) return [];
  const { results, identityVersion } = end.data.handoff;
  return results.map((result) => ({ ...result, reportedBy: end.actor, identityVersion: identityVersion ?? 0 }));
}

async function complianceOf(
  reader: LineageReader,
  identity: IdentityRow | null,
  session: IncarnationRow,
): Promise<SessionCompliance> {
  const { id, name, transcriptId, operation, status, createdAt, preamble, handoffId, endedSeq } = session;
  const handed = handoffId ? await reader.ask((facts) => facts.need("handoff", handoffId).results) : [];
  const own = await ownResults(reader, session);
  const standing = new Map(standingResults(identity, [...handed, ...own]).map((found) => [found.constraint, found]));
  const results = (identity?.constraints ?? []).map(({ id: constraint }) => {
    const found = standing.get(constraint);
    const { result = "untested" as const, evidence = null, reportedBy = null } = found ?? {};
    return { constraint, result, evidence, reportedBy, carried: found !== undefined && !own.includes(found) };
  });
  const { lineage } = endedSeq === null ? reader : await reader.asOf(endedSeq);
  const identityVersion = lineage?.identityVersion ?? null;
  return { id, name, transcriptId, operation, status, createdAt, preamble, identityVersion, results };
}

/** How each incarnation stands with the constraints of the present identity, and what it was told. */
export function listCompliance(caller: Caller, lineageId: string, page: PageRequest): Promise<Page<SessionCompliance>> {
  return read(caller, lineageId, async (reader) => {
    const identity = await reader.ask(currentIdentity);
    const { items: sessions, next } = await pageOfRows(reader.tx, "incarnation", { lineageId }, page);
    const items: SessionCompliance[] = [];
    for (const session of sessions) items.push(await complianceOf(reader, identity, session));
    return { items, next };
  });
}
