import { ArrowRight, CircleDot, Handshake, SquareChevronRight, Zap } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import type { Page } from "@/lib/api/schemas/lineage";
import type { SearchHit } from "@/lib/api/schemas/search";
import { useApi } from "../api";
import { explorerLink } from "../review/links";
import { ProblemNotice } from "../ui/problem-notice";
import { withQuery } from "../with-query";
import { PROMISE_STATUS } from "../words";
import type { PaletteContext } from "./palette-state";
import { matches, Picker, type Choice } from "./picker";

const PAGES = {
  Overview: "/",
  Inbox: "/reviews",
  Promises: "/commitments",
  Analyser: "/analyse",
  Drills: "/drills",
  "Import history": "/import",
  "Connect an agent": "/connect",
  Settings: "/settings",
};

const ICONS = {
  incarnation: <CircleDot aria-hidden />,
  commitment: <Handshake aria-hidden />,
  effect: <Zap aria-hidden />,
};
const TYPING_PAUSE_MS = 120;

const statusOf = ({ kind, status }: SearchHit): string =>
  kind === "commitment" ? PROMISE_STATUS[status as keyof typeof PROMISE_STATUS].toLowerCase() : status;

function usePaused(text: string): string {
  const [paused, setPaused] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return paused;
}

export function PaletteDialog({ context, onClose }: { context: PaletteContext | null; onClose(): void }): ReactNode {
  const router = useRouter();
  const [text, setText] = useState("");
  const typed = text.trim();
  const q = usePaused(typed);
  const here = useApi("GET /search", q && context ? { query: { q, lineage: context.lineageId, limit: 20 } } : null);
  const everywhere = useApi("GET /search", q ? { query: { q, limit: 20 } } : null);

  const closing = (act: () => void) => (): void => {
    onClose();
    act();
  };

  /** A promise or an act opens in the panel, with its path lit. */
  function open({ kind, id, lineageId }: SearchHit): void {
    const view = kind === "incarnation" ? { node: id } : { trace: `${kind}:${id}` };
    if (lineageId !== context?.lineageId) router.push(withQuery(explorerLink(lineageId), view));
    else if (kind === "incarnation") context.show(id);
    else context.trace({ kind, ref: id, scope: "*" });
  }

  const offer = (hit: SearchHit): Choice => ({
    key: `${hit.lineageId} ${hit.kind} ${hit.id}`,
    icon: ICONS[hit.kind],
    label: hit.kind === "effect" ? `${hit.title}: ${hit.detail}` : hit.title,
    hint: [hit.kind !== "effect" && hit.detail, hit.lineageId === context?.lineageId ? statusOf(hit) : hit.lineageName]
      .filter(Boolean)
      .join(" · "),
    choose: closing(() => open(hit)),
  });
  // What was found for earlier letters is not offered, so that Enter can never choose it.
  const found = (hits: Page<SearchHit> | undefined): SearchHit[] => (q === typed ? (hits?.items ?? []) : []);
  const groups: Record<string, Choice[]> = {
    "In this lineage": found(here.data).map(offer),
    [context ? "In other lineages" : "Found"]: found(everywhere.data)
      .filter(({ lineageId }) => lineageId !== context?.lineageId)
      .map(offer),
    Commands: (context?.commands ?? [])
      .filter(({ label }) => matches(typed, label))
      .map(({ label, run }) => ({ key: label, icon: <SquareChevronRight aria-hidden />, label, choose: closing(run) })),
    "Go to": Object.entries(PAGES)
      .filter(([label]) => matches(typed, label))
      .map(([label, path]) => ({
        key: path,
        icon: <ArrowRight aria-hidden />,
        label,
        choose: closing(() => router.push(path)),
      })),
  };

  const problem = here.error ?? everywhere.error;
  const searching = q !== typed || here.isLoading || everywhere.isLoading;
  const nothing = Object.values(groups).flat().length === 0;
  const advice =
    "Nothing matches. Try a word of a name or a promise, an id, a creditor, an act’s target, or 7 digits of a commit.";
  return (
    <Picker
      label="Search and commands"
      placeholder="A name, promise, creditor, commit or command…"
      text={text}
      onText={setText}
      onClose={onClose}
      status={problem ? <ProblemNotice problem={problem} /> : nothing && (searching ? "Searching…" : advice)}
      groups={groups}
    />
  );
}
