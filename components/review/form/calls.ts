import type { OperationRequest, RequestOf } from "@/lib/contract/schema/operations";
import type { Approval, Review } from "@/lib/contract/schema/reviews";
import { API_ROOT, withQuery } from "../../api";

export type Call = { path: string; body: unknown };

/** A preview needs a reason wherever the real request does, but its plan never depends on the words. */
export const PREVIEW_REASON = "(preview)";

function childChanges(edited: RequestOf<"fork">, asked: RequestOf<"fork">): Approval["children"] {
  const changes = edited.children.flatMap(({ id, name, role, scopes }, index) => {
    const before = asked.children[index];
    const change = {
      ...(name !== before?.name && { name }),
      ...((role ?? null) !== (before?.role ?? null) && { role: role ?? null }),
      ...(scopes && String(scopes) !== String(before?.scopes) && { scopes }),
    };
    return id && Object.keys(change).length > 0 ? [{ id, ...change }] : [];
  });
  return changes.length > 0 ? changes : undefined;
}

function answersIn(request: OperationRequest, { request: asked }: Review): Partial<Approval> {
  if (request.type === "merge") return { authority: request.authority, resolutions: request.resolutions };
  if (request.type !== "fork" || asked?.type !== "fork") return {};
  return { rules: request.rules, children: childChanges(request, asked) };
}

type Circumstances = { review: Review | undefined; basis: string; reason: string; dryRun?: true };

/** The call that carries a request out: the approval of its review if it has one, or else the operation itself. */
export function callFor(request: OperationRequest, { review, basis, reason, dryRun }: Circumstances): Call {
  if (!review && dryRun) return { path: withQuery("/operations", { dryRun }), body: request };
  if (!review) return { path: withQuery("/operations", { reason }), body: { ...request, basis } };
  return {
    path: withQuery(`/reviews/${review.id}/decision`, { dryRun }),
    body: { decision: "approve", basis, reason, ...answersIn(request, review) },
  };
}

function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function asCurl({ path, body }: Call, origin: string): string {
  return [
    `curl ${shellQuoted(origin + API_ROOT + path)}`,
    '--header "Authorization: Bearer $STEMMA_TOKEN"',
    "--header 'Content-Type: application/json'",
    `--data-raw ${shellQuoted(JSON.stringify(body, null, 2))}`,
  ].join(" \\\n  ");
}
