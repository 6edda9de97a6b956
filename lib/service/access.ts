import type { Caller } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import type { LineageRow } from "@/lib/contract/state/rows";
import { lineageOfIncarnation } from "@/lib/store/directory";
import { labelsOf } from "@/lib/store/ledger/head";
import { readLineage, type LineageReader } from "@/lib/store/ledger/reader";
import type { Reach } from "@/lib/store/reach";

export function notFound(what: string, id: string, field = "id"): Refusal {
  return new Refusal("not-found", `${field}: there is no ${what} '${id}'. Check the id, or look for it with search.`);
}

/** An agent reaches its own lineage, and a limited token those with its label. */
export function requireAccess(caller: Caller, lineage: Pick<LineageRow, "id" | "labels">): void {
  if (caller.role === "agent") {
    if (caller.lineageId !== lineage.id)
      throw new Refusal("forbidden", "An agent's credential reaches only its own lineage.");
  } else if (caller.label && !labelsOf(lineage).includes(caller.label)) {
    throw new Refusal(
      "forbidden",
      `This token reaches only lineages with the label '${caller.label}'. Use another token or, to activate, put the label in child.labels.`,
    );
  }
}

/** Narrows what a list covers to what the caller may see. */
export function reachOf(caller: Caller, asked: Reach = {}): Reach {
  if (caller.role !== "agent")
    return { ...asked, labels: [...(asked.labels ?? []), ...(caller.label ? [caller.label] : [])] };
  requireAccess(caller, { id: asked.lineageId ?? caller.lineageId, labels: {} });
  return { ...asked, lineageId: caller.lineageId };
}

export async function lineageIdOf(caller: Caller, incarnationId: string, field = "id"): Promise<string> {
  if (caller.role === "agent" && caller.incarnationId === incarnationId) return caller.lineageId;
  const lineageId = await lineageOfIncarnation(incarnationId);
  if (lineageId === null) throw notFound("incarnation", incarnationId, field);
  return lineageId;
}

export function admit(caller: Caller, { lineage, lineageId }: LineageReader): LineageRow {
  if (!lineage) throw notFound("lineage", lineageId);
  requireAccess(caller, lineage);
  return lineage;
}

/** Reads one lineage, at one moment, if the caller may. */
export function read<T>(caller: Caller, lineageId: string, work: (reader: LineageReader) => Promise<T>): Promise<T> {
  return readLineage(lineageId, (reader) => {
    admit(caller, reader);
    return work(reader);
  });
}
