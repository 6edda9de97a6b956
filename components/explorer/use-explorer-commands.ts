import { useRouter } from "next/navigation";
import { EXPORT_FORMATS, FORMAT_NAMES, type ExportFormat } from "@/lib/exporters/formats";
import { formLink } from "../review/links";
import { usePaletteContext, type PaletteCommand } from "../search/palette-state";
import { useExplorer } from "./explorer-context";
import { TABS, TAB_NAMES } from "./view";

const FORMS = {
  fork: "Fork",
  merge: "Merge",
  reset: "Reset",
  handoff: "Hand off",
  copy: "Copy",
  delegate: "Delegate from",
} as const;

/** Gives the command palette this lineage to search, and what can be done in it. */
export function useExplorerCommands(actions: { exportLink(format: ExportFormat): string; pickTrace(): void }): void {
  const { lineage, view, setView, show, trace, setPicking } = useExplorer();
  const router = useRouter();
  const { node } = view;

  const onSelection = (id: string): PaletteCommand[] => [
    {
      label: "Focus on the ancestors of the selection",
      run: () => setView({ tab: "graph", focus: `ancestors:${id}`, trace: null }),
    },
    {
      label: "Focus on the descendants of the selection",
      run: () => setView({ tab: "graph", focus: `descendants:${id}`, trace: null }),
    },
    { label: "Compare the selection with another incarnation", run: () => setPicking(true) },
    ...(Object.keys(FORMS) as (keyof typeof FORMS)[]).map((form) => ({
      label: `${FORMS[form]} the selection`,
      run: () => router.push(formLink(lineage.id, form, form === "merge" ? [id, ...view.with] : [id])),
    })),
  ];

  usePaletteContext({
    lineageId: lineage.id,
    show,
    trace,
    commands: [
      { label: "Trace a promise, preference or act", run: actions.pickTrace },
      ...(node ? onSelection(node) : []),
      { label: "Go to the first incarnation", run: () => show(lineage.id) },
      view.open === "all"
        ? { label: "Fold runs and fans", run: () => setView({ open: null, fans: null }) }
        : { label: "Unfold everything", run: () => setView({ open: "all" }) },
      ...TABS.filter((tab) => tab !== view.tab).map((tab) => ({
        label: `Show the ${TAB_NAMES[tab].toLowerCase()}`,
        run: () => setView({ tab }),
      })),
      ...FORMAT_NAMES.map((format) => ({
        label: `Export: ${EXPORT_FORMATS[format].label}`,
        run: () => location.assign(actions.exportLink(format)),
      })),
    ],
  });
}
