import type { StemmaError } from "@/lib/client/errors";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent } from "react";
import { z } from "zod";
import { api, refreshAll } from "../../api";
import { toast } from "../../ui/toast";
import { formLink, recordLink } from "../links";
import type { FormState } from "./use-operation-form";

const succession = z.object({ incarnationId: z.string(), followedBy: z.string() });

/**
 * Gets a form on live nodes out of two dead ends. If its child exists, it was recorded and only the answer was lost. If
 * a parent has been handed off or reset, the form goes on with the successor.
 */
export function useRecovery({ review, problem, request, forget }: FormState, lineageId: string): void {
  const router = useRouter();

  const recover = useEffectEvent(async ({ code, details }: StemmaError): Promise<void> => {
    if (review || request.type === "activate" || (code !== "duplicate-id" && code !== "incarnation-inactive")) return;
    const { id = "" } = (request.type === "fork" ? request.children[0] : request.child) ?? {};
    const child = await api.call("GET /incarnations/{id}", { params: { id } }).catch(() => undefined);
    if (child) {
      forget();
      toast("It was already recorded, as you first sent it. Changes made since then were not.");
      router.replace(recordLink(child));
      return refreshAll();
    }

    const moved = succession.safeParse(details).data;
    if (!moved) return;
    const parents = request.type === "merge" ? request.parents : [request.parent];
    toast("That session has ended. The form is now for its successor, with your answers.");
    router.replace(
      formLink(
        lineageId,
        request.type,
        parents.map((parent) => (parent === moved.incarnationId ? moved.followedBy : parent)),
      ),
    );
  });

  useEffect(() => {
    if (problem) void recover(problem);
  }, [problem]);
}
