import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/components/api";
import { Button } from "@/components/ui/button";

/** Says that a list is narrowed to one lineage, and widens it again. */
export function LineageFilter({ lineageId, onClear }: { lineageId: string | null; onClear: () => void }): ReactNode {
  const name = useApi("GET /lineages/{id}", lineageId ? { params: { id: lineageId } } : null).data?.name ?? lineageId;
  if (!lineageId) return null;
  return (
    <Button aria-label={`Show every lineage, not only ${name}`} onClick={onClear}>
      <span className="max-w-48 truncate">{name}</span>
      <X aria-hidden />
    </Button>
  );
}
