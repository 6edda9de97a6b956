import { createContext, use } from "react";
import type { Lineage } from "@/lib/api/schemas/lineage";
import type { Subject } from "@/lib/layout/subject";
import type { View, ViewChange } from "./view";

export type ExplorerState = {
  lineage: Lineage;
  /** Without the camera, which changes too often for all that reads this. */
  view: Omit<View, "at">;
  setView(change: ViewChange): void;
  /** Selects an incarnation, and brings it into sight. */
  show(id: string): void;
  /** Opens the thing in the panel, unless it is traced from a manifest that is to stay there. */
  trace(subject: Subject, keepSelection?: boolean): void;
  /** While true, the next incarnation chosen joins the selection. */
  picking: boolean;
  setPicking(picking: boolean): void;
};

export const ExplorerContext = createContext<ExplorerState | null>(null);

export function useExplorer(): ExplorerState {
  const state = use(ExplorerContext);
  if (!state) throw new Error("useExplorer works only inside the explorer.");
  return state;
}
