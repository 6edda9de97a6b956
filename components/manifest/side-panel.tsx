import { useEffect, useRef, type ReactNode } from "react";
import { useExplorer } from "../explorer/explorer-context";
import { LineagePanel } from "./lineage-panel";
import { ManifestPanel } from "./manifest-panel";
import { OriginPanel } from "./origin-panel";
import { SelectionPanel } from "./selection-panel";
import { TracedPanel } from "./traced-panel";

/** Always as wide, so that selecting never moves the graph. */
export function SidePanel(): ReactNode {
  const { node, with: others, edge, trace } = useExplorer().view;
  let content = <LineagePanel />;
  if (node) content = others.length > 0 ? <SelectionPanel ids={[node, ...others]} /> : <ManifestPanel id={node} />;
  else if (edge) content = <OriginPanel id={edge} />;
  else if (trace) content = <TracedPanel about={trace} />;

  // What is chosen in the panel may replace it, and would take the keyboard's focus along.
  const frame = useRef<HTMLElement>(null);
  const chosenHere = useRef(false);
  useEffect(() => {
    if (chosenHere.current && document.activeElement === document.body) frame.current?.focus();
    chosenHere.current = false;
    frame.current?.scrollTo({ top: 0 });
  }, [node, edge, others.length]);

  return (
    <aside
      ref={frame}
      onClickCapture={() => (chosenHere.current = true)}
      aria-label="Details"
      tabIndex={0}
      className="relative shrink-0 -outline-offset-2 max-lg:border-t lg:w-90 lg:overflow-y-auto lg:border-l"
    >
      {content}
    </aside>
  );
}
