import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import type { Graph } from "@/lib/layout/graph";
import type { SceneLoader } from "../graph/scene-loader";
import { Button } from "../ui/button";
import { useExplorer } from "./explorer-context";

const moment = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Moves the graph, the lists and the manifests to any event of the log. Its right end is the present, which follows the log. */
export function TimeSlider({ loader }: { loader: SceneLoader }): ReactNode {
  const current = (): Graph => loader.state.graph;
  const shown = useSyncExternalStore(loader.subscribe, current, current);
  const { lineage, view, setView } = useExplorer();
  const seq = Math.min(view.asOf ?? lineage.seq, lineage.seq);
  const moveTo = (next: number): void => setView({ asOf: next >= lineage.seq ? null : Math.max(next, shown.firstSeq) });
  const words = view.asOf === null ? "now" : moment.format(new Date(shown.at));

  return (
    <div className="flex h-11 shrink-0 items-center gap-1 border-t px-2 text-xs">
      <Button variant="ghost" size="icon" aria-label="One event earlier" onClick={() => moveTo(seq - 1)}>
        <ChevronLeft aria-hidden />
      </Button>
      <input
        type="range"
        aria-label="As of"
        aria-valuetext={view.asOf === null ? "now" : `event ${seq} of ${lineage.seq}`}
        min={shown.firstSeq}
        max={lineage.seq}
        value={seq}
        onChange={(event) => moveTo(event.target.valueAsNumber)}
        className="h-6 min-w-0 flex-1 cursor-pointer appearance-none bg-[linear-gradient(var(--line-strong),var(--line-strong))] bg-size-[100%_2px] bg-center bg-no-repeat [&::-moz-range-thumb]:size-3.5 [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-0 [&::-moz-range-thumb]:bg-accent [&::-webkit-slider-thumb]:size-3.5 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:bg-accent"
      />
      <Button variant="ghost" size="icon" aria-label="One event later" onClick={() => moveTo(seq + 1)}>
        <ChevronRight aria-hidden />
      </Button>
      <span suppressHydrationWarning className="w-38 shrink-0 truncate text-muted tabular-nums">
        As of{" "}
        <span suppressHydrationWarning className="font-medium text-ink">
          {words}
        </span>
      </span>
    </div>
  );
}
