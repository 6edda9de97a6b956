import type { Input, Route } from "@/lib/client/routes";
import type { OperationRequest, RequestOf } from "@/lib/contract/schema/operations";
import type { Approval, Review } from "@/lib/contract/schema/reviews";
import { api } from "../../api";

type CallTo<R extends Route> = { route: R; input: Input<R> };

export type Call = CallTo<"POST /operations"> | CallTo<"POST /reviews/{id}/decision">;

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
  if (!review) {
    const input = dryRun
      ? { query: { dryRun, brief: dryRun }, body: request }
      : { query: { reason }, body: { ...request, basis } };
    return { route: "POST /operations", input };
  }
  return {
    route: "POST /reviews/{id}/decision",
    input: {
      params: { id: review.id },
      query: { dryRun, brief: dryRun },
      body: { decision: "approve", basis, reason, ...answersIn(request, review) },
    },
  };
}

function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function asCurl({ route, input }: Call, origin: string): string {
  return [
    `curl ${shellQuoted(origin + api.address(route, input))}`,
    '--header "Authorization: Bearer $STEMMA_TOKEN"',
    "--header 'Content-Type: application/json'",
    `--data-raw ${shellQuoted(JSON.stringify(input.body, null, 2))}`,
  ].join(" \\\n  ");
}
