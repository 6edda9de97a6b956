import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { useFleet } from "./use-fleet";

/** Says that a list is narrowed to one fleet, and widens it again. */
export function FleetFilter({ fleetId, onClear }: { fleetId: string | null; onClear: () => void }): ReactNode {
  const name = useFleet(fleetId).data?.name ?? fleetId;
  if (!fleetId) return null;
  return (
    <Button aria-label={`Show everything, not only the fleet ${name}`} onClick={onClear}>
      <span className="max-w-48 truncate">{name}</span>
      <X aria-hidden />
    </Button>
  );
}
