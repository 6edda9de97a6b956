import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { uniqueBy } from "@/lib/contract/lists";
import type { Effect, Manifest } from "@/lib/contract/schema/manifest";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLink } from "../explorer/incarnation-link";
import { ActDetails } from "../fleet/act-details";
import { Mention } from "../fleet/mention";
import { Doubt } from "../review/doubt";
import { EffectActions } from "../review/effect-actions";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { StatusBadge } from "../ui/status-badge";
import { usePages } from "../use-pages";
import { Entries, Entry, Tags } from "./entry";
import { ListHeading } from "./list-heading";
import { UngatedBadge } from "./ungated-badge";
import { Landed, WorkList } from "./work-done";

const PAGE = 25;

export function ActFacts({ effect }: { effect: Effect }): ReactNode {
  return (
    <>
      <ActDetails effect={effect} />
      <Doubt effect={effect} />
      <Tags>
        <Badge mono>{effect.action}</Badge>
        <StatusBadge status={effect.status} />
        <UngatedBadge effect={effect} />
        {effect.attempt > 1 && <Badge>Attempt {effect.attempt}</Badge>}
      </Tags>
      <p>
        By <IncarnationLink id={effect.incarnationId} />, <RelativeTime at={effect.occurredAt} />
      </p>
    </>
  );
}

type Props = {
  title: string;
  none: string;
  of: string;
  which: { whose?: "own" | "inherited"; without?: string; buildsAndTests?: boolean };
  /** These lead, however old they are. */
  doubts?: Effect[];
};

/** Some of the acts behind an incarnation, with their true number and the way to all of them. */
export function ActList({ title, none, of: id, which, doubts = [] }: Props): ReactNode {
  const { view, setView } = useExplorer();
  const { items, firstPage, problem, showMore, loadingMore, refresh } = usePages(
    "GET /incarnations/{id}/effects",
    { params: { id }, query: { ...which, asOf: view.asOf, order: "desc", limit: PAGE } },
    { refreshInterval: 0, keepPreviousData: false },
  );
  const acts = items && uniqueBy([...doubts, ...items], ({ key }) => key);
  return (
    <section aria-label={title} className="border-t first:border-t-0">
      <ListHeading title={title} count={firstPage?.total} more={firstPage?.whole === false} />
      <ProblemNotice problem={problem} onRetry={refresh} className="m-4" />
      {!acts && !problem && <SkeletonRows rows={1} className="p-4" />}
      {acts && (
        <Entries none={none}>
          {acts.map((effect) => (
            <Entry
              key={effect.key}
              title={
                <span className="line-clamp-3">
                  <Mention text={effect.target} />
                </span>
              }
              subject={{ kind: "effect", ref: effect.key, scope: "*" }}
              incarnation={id}
              actions={<EffectActions effect={effect} />}
            >
              <ActFacts effect={effect} />
            </Entry>
          ))}
        </Entries>
      )}
      {showMore && (
        <Button size="sm" className="mx-4 mb-3" busy={loadingMore} onClick={showMore}>
          Show older ones ({acts?.length.toLocaleString("en-GB")} of {firstPage?.total.toLocaleString("en-GB")} shown)
        </Button>
      )}
      {firstPage?.whole === false && (
        <p className="px-4 pb-3 text-xs text-muted">
          This goes back 200 forks and merges, and no further.{" "}
          <button type="button" className="link" onClick={() => setView({ tab: "effects" })}>
            The Acts tab has them all.
          </button>
        </p>
      )}
    </section>
  );
}

function BuildsAndTests({ of, count }: { of: string; count: number }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <div className="border-t px-1.5 py-1 first:border-t-0">
        <Button variant="ghost" size="sm" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight aria-hidden className={clsx("transition-transform", open && "rotate-90")} />
          {counted(count, "build or test", "builds and tests")}
        </Button>
      </div>
      {open && (
        <ActList title="Builds and tests" none="It ran none." of={of} which={{ whose: "own", buildsAndTests: true }} />
      )}
    </>
  );
}

export function Did({ manifest: { id, effects, endedAt, parents } }: { manifest: Manifest }): ReactNode {
  const doubts = endedAt ? [] : effects.filter(({ status }) => status === "unconfirmed");
  const isOwn = ({ incarnationId }: Effect): boolean => incarnationId === id;
  const { view } = useExplorer();
  const {
    data: work,
    error,
    mutate,
  } = useApi("GET /incarnations/{id}/work", { params: { id }, query: { asOf: view.asOf } }, { keepPreviousData: true });
  // The lists wait for it, since it goes above them.
  if (!work && !error) return <SkeletonRows rows={2} className="p-4" />;
  const folded = work?.buildsAndTests ?? 0;
  return (
    <>
      <ProblemNotice problem={error} onRetry={mutate} className="m-4" />
      {work?.groups.map((group) => (
        <WorkList key={group.kind} group={group} />
      ))}
      {work && work.landed.length > 0 && <Landed merges={work.landed} />}
      {folded > 0 && <BuildsAndTests of={id} count={folded} />}
      <ActList
        title="Its own acts"
        none={folded > 0 ? "It only built and tested." : "It has not acted on the world."}
        of={id}
        which={{ whose: "own", buildsAndTests: folded > 0 ? false : undefined }}
        doubts={doubts.filter(isOwn)}
      />
      {(parents.length > 0 || !effects.every(isOwn)) && (
        <ActList
          title="Inherited"
          none="Nothing was done before it."
          of={id}
          which={{ whose: "inherited" }}
          doubts={doubts.filter((effect) => !isOwn(effect))}
        />
      )}
    </>
  );
}
