import { ChevronDown, Download, Flag, Link2, Route, Search } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { sourceName } from "@/components/overview/source-name";
import { counted } from "@/lib/contract/words";
import { EXPORT_FORMATS, FORMAT_NAMES, type ExportFormat } from "@/lib/exporters/formats";
import { api } from "../api";
import { VerificationBadge } from "../audit/verification-badge";
import { Membership } from "../fleet/membership";
import type { SceneLoader } from "../graph/scene-loader";
import { openPalette } from "../search/palette-state";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../ui/menu";
import { toast } from "../ui/toast";
import { withQuery } from "../with-query";
import { useExplorer } from "./explorer-context";
import { isGuarded } from "./is-guarded";
import { LinkedLineages } from "./linked-lineages";
import { TracePicker } from "./trace-picker";
import { useExplorerCommands } from "./use-explorer-commands";
import { focusOf } from "./view";

export function ExplorerHeader({ loader }: { loader: SceneLoader }): ReactNode {
  const { lineage, view } = useExplorer();
  const { counts } = lineage;
  const [tracing, setTracing] = useState(false);

  function exportLink(format: ExportFormat): string {
    const { asOf, trace, scope, open, fans } = view;
    const rank = loader.camera?.rank;
    const drawn = {
      rank,
      asOf,
      node: view.node,
      open: open ?? "none",
      fans: fans.join(),
      trace,
      scope,
      focus: focusOf(view),
      direction: loader.direction,
    };
    const query = { format, ...(EXPORT_FORMATS[format].drawn && drawn) };
    return api.address("GET /lineages/{id}/export", { params: { id: lineage.id }, query });
  }

  useExplorerCommands({ exportLink, pickTrace: () => setTracing(true) });

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 pt-3.5 pb-1">
      <div className="flex min-w-0 flex-1 basis-80 flex-wrap items-center gap-x-3 gap-y-1">
        <h1 title={lineage.name} className="max-w-full truncate font-serif text-2xl">
          {lineage.name}
        </h1>
        <p className="text-xs text-muted">
          {counted(counts.incarnations, "incarnation")} ·{" "}
          {lineage.quiet ? "quiet" : counted(counts.liveBranches, "live branch", "live branches")}
          {/* A member numbers its fleet's policies in its own way. */}
          {!lineage.governed && ` · policy v${lineage.policyVersion}`}
        </p>
        <Membership lineage={lineage} />
        <LinkedLineages links={lineage.links} />
        {lineage.observed && (
          <Badge tone="info">
            {isGuarded(lineage) ? "Guarded" : "Observed"}: {sourceName(lineage.source)}
          </Badge>
        )}
        {lineage.archived && <Badge>Archived</Badge>}
        {counts.openReviews > 0 && (
          <Link href={withQuery("/reviews", { lineage: lineage.id })} prefetch={false} className="flex rounded">
            <Badge tone="warn" className="hover:underline">
              <Flag aria-hidden /> {counted(counts.openReviews, "open review")}
            </Badge>
          </Link>
        )}
      </div>
      <div className="flex flex-wrap gap-2">
        <VerificationBadge logId={lineage.id} seq={lineage.seq} />
        <Button size="sm" aria-label="Search this lineage" onClick={openPalette}>
          <Search aria-hidden /> <span className="max-sm:sr-only">Search</span>
        </Button>
        <Button size="sm" onClick={() => setTracing(true)}>
          <Route aria-hidden /> <span className="max-sm:sr-only">Trace</span>
        </Button>
        <Menu
          trigger={
            <Button size="sm">
              <Download aria-hidden /> <span className="max-sm:sr-only">Export</span> <ChevronDown aria-hidden />
            </Button>
          }
        >
          <ExportItems linkTo={exportLink} />
        </Menu>
      </div>
      {tracing && (
        <TracePicker incarnationId={view.node ?? loader.state.graph.centre.id} onClose={() => setTracing(false)} />
      )}
    </div>
  );
}

/** Mounted as the menu opens, so that its links have the camera's place at that moment. */
function ExportItems({ linkTo }: { linkTo(format: ExportFormat): string }): ReactNode {
  const item = (format: ExportFormat): ReactNode => (
    <MenuItem key={format} href={linkTo(format)} download>
      {EXPORT_FORMATS[format].label}
    </MenuItem>
  );
  const copyLink = (): Promise<void> =>
    navigator.clipboard.writeText(location.href).then(
      () => toast("Link copied"),
      () => toast("The browser would not copy. The address bar has the same link."),
    );
  return (
    <>
      <MenuLabel>The graph, as it is shown</MenuLabel>
      {FORMAT_NAMES.filter((format) => EXPORT_FORMATS[format].drawn).map(item)}
      <MenuLabel>The whole lineage</MenuLabel>
      {FORMAT_NAMES.filter((format) => !EXPORT_FORMATS[format].drawn).map(item)}
      <MenuSeparator />
      <MenuItem icon={<Link2 aria-hidden />} onSelect={copyLink}>
        Copy a link to this view
      </MenuItem>
    </>
  );
}
