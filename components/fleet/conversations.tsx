"use client";

import { MessagesSquare, ListFilter, ArrowRight } from "lucide-react";
import { useQueryState } from "nuqs";
import { parseAsString } from "nuqs/server";
import type { ReactNode } from "react";
import type { Lineage } from "@/lib/api/schemas/lineage";
import { LIMITS } from "@/lib/contract/limits";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { QueueRow } from "../overview/queue-card";
import { explorerLink } from "../review/links";
import { Badge } from "../ui/badge";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Input } from "../ui/field";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { type Pages, usePages } from "../use-pages";
import { useSettled } from "../use-settled";
import { withQuery } from "../with-query";
import { fleetLink } from "./links";
import { RuntimeLink } from "./runtime-link";

const PAGE_SIZE = 20;

function ConversationRow({ fleet, lineage }: { fleet: Fleet; lineage: Lineage }): ReactNode {
  const { id, name, conversation, lastActivityAt, counts } = lineage;
  const badges = (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      {counts.unconfirmedEffects > 0 && <Badge tone="warn">{counted(counts.unconfirmedEffects, "act")} in doubt</Badge>}
      {counts.openReviews > 0 && <Badge tone="warn">{counted(counts.openReviews, "open review")}</Badge>}
      <RuntimeLink fleet={fleet} conversation={conversation} />
    </div>
  );
  return (
    <QueueRow title={name} href={explorerLink(id)} action={badges}>
      {conversation && conversation !== name && `${conversation} · `}
      {counts.openCommitments > 0 ? `Owes ${counted(counts.openCommitments, "promise")}` : "Owes nothing"} · active{" "}
      <RelativeTime at={lastActivityAt} />
    </QueueRow>
  );
}

function Listed<Item>({
  pages,
  label,
  empty,
  more,
  children,
}: {
  pages: Pages<Item>;
  label: string;
  empty: ReactNode;
  more: string;
  children: (item: Item) => ReactNode;
}): ReactNode {
  const { items, problem, showMore, loadingMore, refresh } = pages;
  return (
    <>
      <ProblemNotice problem={problem} onRetry={refresh} />
      {!items && !problem && <SkeletonRows />}
      {items && (
        <Card className="overflow-hidden">
          {items.length === 0 ? (
            empty
          ) : (
            <ul aria-label={label} className="divide-y">
              {items.map(children)}
            </ul>
          )}
        </Card>
      )}
      {showMore && (
        <Button className="self-center" busy={loadingMore} onClick={showMore}>
          {more}
        </Button>
      )}
    </>
  );
}

function Latest({ fleet }: { fleet: Fleet }): ReactNode {
  const pages = usePages("GET /lineages", {
    query: { fleet: fleet.id, sort: "activity", order: "desc", limit: PAGE_SIZE },
  });
  const connect = <LinkButton href={withQuery("/connect", { fleet: fleet.id })}>Connect an app</LinkButton>;
  const empty = (
    <EmptyState icon={<MessagesSquare />} title="No conversations yet" actions={connect}>
      Each thread of a connected app appears here when it first needs Stemma.
    </EmptyState>
  );
  return (
    <Listed
      pages={pages}
      label="Conversations"
      empty={empty}
      more={`Show more of the ${counted(fleet.counts.conversations, "conversation")}`}
    >
      {(lineage) => <ConversationRow key={lineage.id} fleet={fleet} lineage={lineage} />}
    </Listed>
  );
}

const KINDS = { incarnation: "Branch", commitment: "Promise", effect: "Act" };

function Matches({ fleet, q }: { fleet: Fleet; q: string }): ReactNode {
  const pages = usePages("GET /search", { query: { fleet: fleet.id, q, limit: PAGE_SIZE } });
  const touched = useApi("GET /fleets/{id}/activity", { params: { id: fleet.id }, query: { about: q, limit: 1 } }).data
    ?.items.length;
  const empty = (
    <EmptyState icon={<ListFilter />} title={touched ? "No other match" : "No conversation matches"}>
      Try the start of a name or a thread’s id, or a whole order or customer.
    </EmptyState>
  );
  return (
    <>
      {Boolean(touched) && (
        <LinkButton href={fleetLink(fleet.id, { about: q })} className="max-w-full self-start">
          <span className="truncate">Everything on {q}</span>
          <ArrowRight aria-hidden />
        </LinkButton>
      )}
      <Listed pages={pages} label="Matches" empty={empty} more="Show more matches">
        {({ kind, id, lineageId, lineageName, incarnationId, title, detail }) => (
          <QueueRow
            key={`${lineageId} ${kind} ${id}`}
            title={lineageName}
            href={explorerLink(lineageId, id === lineageId ? undefined : incarnationId)}
          >
            {id === lineageId ? "Conversation" : `${KINDS[kind]}: ${title} · ${detail}`}
          </QueueRow>
        )}
      </Listed>
    </>
  );
}

export function Conversations({ fleet }: { fleet: Fleet }): ReactNode {
  const [typed, setTyped] = useQueryState("q", parseAsString.withDefault(""));
  const q = useSettled(typed.trim());
  const search = (
    <Input
      type="search"
      aria-label="Find a conversation"
      placeholder="Thread, name, order or customer"
      maxLength={LIMITS.shortText}
      className="w-[min(20rem,100vw-2rem)]"
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
  return (
    <Section title="Conversations" actions={fleet.counts.conversations > 0 && search}>
      {q ? <Matches fleet={fleet} q={q} /> : <Latest fleet={fleet} />}
    </Section>
  );
}
