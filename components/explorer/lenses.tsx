import { Crosshair, GitCompareArrows, History, Route, X } from "lucide-react";
import type { ReactNode } from "react";
import { parseFocus, parseSubject } from "@/lib/layout/subject";
import { useStory } from "../manifest/story";
import { useExplorer } from "./explorer-context";
import { useName } from "./incarnation-link";

/** Says what the graph is being seen through, so that a dimmed or earlier graph is never taken for the whole. */
export function Lenses(): ReactNode {
  const { view, setView, picking, setPicking } = useExplorer();
  const focus = parseFocus(view.focus);
  const focused = useName(focus && "id" in focus ? focus.id : null);
  // As it is today, since it may not have existed at the time on show.
  const traced = useStory(view.trace ? { about: view.trace, scope: view.scope, asOf: null } : null);

  return (
    <div role="status" className="flex max-w-full flex-wrap justify-end gap-2">
      {picking && (
        <Lens icon={<GitCompareArrows />} undo="Stop choosing" onUndo={() => setPicking(false)}>
          Choose another incarnation, here or by search
        </Lens>
      )}
      {view.trace && (
        <Lens icon={<Route />} undo="Stop tracing" onUndo={() => setView({ trace: null, scope: null })}>
          Tracing: {traced.data?.title ?? (traced.error ? parseSubject(view.trace)?.ref : "…")}
        </Lens>
      )}
      {focus && (
        <Lens icon={<Crosshair />} undo="Clear the focus" onUndo={() => setView({ focus: null })}>
          {focus.kind === "between" ? "Paths from a common ancestor" : `The ${focus.kind} of ${focused ?? "…"}`}
        </Lens>
      )}
      <PastLens />
    </div>
  );
}

export function PastLens(): ReactNode {
  const { view, setView } = useExplorer();
  if (view.asOf === null) return null;
  return (
    <Lens icon={<History />} undo="Leave the past" onUndo={() => setView({ asOf: null })}>
      As it was at event {view.asOf.toLocaleString("en-GB")}
    </Lens>
  );
}

type LensProps = { icon: ReactNode; undo: string; onUndo(): void; children: ReactNode };

function Lens({ icon, undo, onUndo, children }: LensProps): ReactNode {
  return (
    <span className="flex h-7 max-w-96 min-w-0 items-center gap-1.5 rounded-full border border-accent/30 bg-accent-soft pr-0.5 pl-2.5 text-xs font-medium text-accent shadow-card [&_svg]:size-3.5">
      <span aria-hidden>{icon}</span>
      <span className="truncate">{children}</span>
      <button
        type="button"
        aria-label={undo}
        title={undo}
        onClick={onUndo}
        className="grid size-6 shrink-0 place-items-center rounded-full hover:bg-accent/15"
      >
        <X aria-hidden />
      </button>
    </span>
  );
}
