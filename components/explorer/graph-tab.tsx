import { useRouter } from "next/navigation";
import { useMemo, useSyncExternalStore, type ReactNode } from "react";
import type { Item } from "@/lib/layout/scene";
import { formatRanges, mergeRanges, parseRanges } from "@/lib/layout/window";
import { api } from "../api";
import { LineageGraph } from "../graph/lineage-graph";
import type { SceneLoader } from "../graph/scene-loader";
import { ProblemNotice } from "../ui/problem-notice";
import { toast } from "../ui/toast";
import { useExplorer } from "./explorer-context";
import { Lenses } from "./lenses";

/** The graph and its slider. It turns what is done to them into changes of the view. */
export function GraphTab({ loader }: { loader: SceneLoader }): ReactNode {
  const { lineage, view, setView, show, picking, setPicking } = useExplorer();
  const router = useRouter();
  const current = (): SceneLoader["state"] => loader.state;
  const state = useSyncExternalStore(loader.subscribe, current, current);
  const selected = useMemo(() => (view.node ? [view.node, ...view.with] : []), [view.node, view.with]);

  function select(ids: string[]): void {
    const [node = null, ...others] = ids;
    if (node) loader.noteChosen(node);
    setView({ node, with: others, edge: null });
    setPicking(false);
  }

  function activate(item: Item, adding: boolean): void {
    if (item.kind === "ghost") router.push(`/reviews/${item.ghost.reviewId}`);
    else if (item.kind === "fan") setView({ fans: [...view.fans, item.parent] });
    else if (item.kind === "run")
      setView({ open: formatRanges(mergeRanges([...parseRanges(view.open ?? ""), item.range])) });
    else if (!adding && !picking) select([item.key]);
    else select(selected.includes(item.key) ? selected.filter((id) => id !== item.key) : [...selected, item.key]);
  }

  function goToEnd(end: "first" | "latest"): void {
    if (end === "first") return show(lineage.id);
    api.call("GET /lineages/{id}/graph", { params: { id: lineage.id }, query: { reach: 1, asOf: view.asOf } }).then(
      ({ centre }) => show(centre.id),
      (problem: Error) => toast(problem.message),
    );
  }

  return (
    <>
      <div
        aria-busy={state.loading}
        className="relative min-h-96 flex-1 overflow-hidden bg-sunken max-lg:h-[58dvh] max-lg:flex-none"
      >
        <LineageGraph
          loader={loader}
          state={state}
          direction={view.direction}
          links={lineage.links.filter(({ seq }) => seq <= (view.asOf ?? seq))}
          selected={selected}
          selectedEdge={view.edge}
          anyUnfolded={view.open !== null || view.fans.length > 0}
          onActivate={activate}
          onStep={(item) => item.kind === "incarnation" && !picking && select([item.key])}
          onEnd={goToEnd}
          onEdge={(edge) => setView({ edge, node: null, with: null })}
          onClear={() => (picking ? setPicking(false) : select([]))}
          onFoldAll={(folded) => setView({ open: folded ? null : "all", fans: null })}
          onTurn={(direction) => setView({ direction })}
          // Left out of a link, the direction would be chosen afresh for whatever that link shows.
          onRest={(at) => setView({ at, direction: loader.direction })}
        />
        <div className="pointer-events-none absolute inset-x-3 top-3 flex flex-col items-end gap-2 *:pointer-events-auto">
          <Lenses />
          <ProblemNotice
            problem={state.problem}
            title="The graph could not be loaded"
            onRetry={() => loader.refresh()}
          />
        </div>
      </div>
    </>
  );
}
