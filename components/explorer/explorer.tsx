"use client";

import type { Lineage } from "@/lib/api/schemas/lineage";
import type { Graph } from "@/lib/layout/graph";
import { useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { SceneLoader } from "../graph/scene-loader";
import { plainProblem } from "../plain-problem";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";
import { ExplorerContext, type ExplorerState } from "./explorer-context";
import { ExplorerHeader } from "./explorer-header";
import { ExplorerTabs } from "./explorer-tabs";
import { useLiveLineage } from "./use-live-lineage";
import { focusOf, VIEW, type ViewChange } from "./view";

const { at, ...WITHOUT_CAMERA } = VIEW;

type Props = {
  lineage: Lineage;
  /** The window that the URL asks for. */
  graph: Graph;
  /** Why that window could not be had, if `graph` is the usual one instead. */
  complaint: string | null;
};

export function Explorer({ lineage: first, graph, complaint }: Props): ReactNode {
  const [asked, setQuery] = useQueryStates(WITHOUT_CAMERA);
  // A time past the log's end is the present.
  const [beyond] = useState(asked.asOf !== null && asked.asOf > first.seq ? asked.asOf : undefined);
  const view = useMemo(() => (asked.asOf === beyond ? { ...asked, asOf: null } : asked), [asked, beyond]);
  const [camera, setCamera] = useQueryStates({ at });
  const [picking, setPicking] = useState(false);
  const query = useMemo(() => ({ ...view, focus: focusOf(view) }), [view]);
  const [loader] = useState(() => new SceneLoader(first.id, query, graph, camera.at));
  const { lineage, problem } = useLiveLineage(first, () => loader.refresh());
  useEffect(() => loader.setQuery(query), [loader, query]);

  const state = useMemo((): ExplorerState => {
    const setView = ({ at, ...change }: ViewChange): void => {
      if (at !== undefined) void setCamera({ at });
      // Back undoes a change of tab, but not every step through the graph.
      void setQuery(change, { history: change.tab && change.tab !== view.tab ? "push" : "replace" });
    };
    return {
      lineage,
      view,
      setView,
      picking,
      setPicking,
      show(id) {
        const tab = view.tab === "table" ? "table" : "graph";
        const adds = picking && view.node !== null && view.node !== id;
        setView(adds ? { tab, with: [...new Set([...view.with, id])] } : { tab, node: id, with: null, edge: null });
        setPicking(false);
        if (id === view.node) loader.reveal(id);
      },
      trace: ({ kind, ref, scope }, keepSelection) =>
        setView({
          tab: "graph",
          trace: `${kind}:${ref}`,
          scope: scope === "*" ? null : scope,
          focus: null,
          ...(!keepSelection && { node: null, with: null, edge: null }),
        }),
    };
  }, [lineage, view, picking, loader, setQuery, setCamera]);

  const [dismissed, setDismissed] = useState(false);
  return (
    <ExplorerContext value={state}>
      <div
        className="flex min-h-(--page-height) flex-col lg:h-(--page-height)"
        // Not while capturing: a render before the click reaches a checkbox would put its tick back.
        onClick={() => setDismissed(true)}
      >
        <ExplorerHeader loader={loader} />
        <ProblemNotice problem={problem} title="Live updates have paused" className="mx-4 mb-2" />
        {complaint && !dismissed && (
          <Notice tone="warn" title="Part of this link does not fit the lineage" className="mx-4 mb-2">
            {plainProblem(complaint)}
          </Notice>
        )}
        <ExplorerTabs loader={loader} />
      </div>
    </ExplorerContext>
  );
}
