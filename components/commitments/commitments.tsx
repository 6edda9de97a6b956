"use client";

import { api } from "@/components/api";
import { CsvLink } from "@/components/csv-link";
import { ShowMore } from "@/components/show-more";
import { type ListedCommitment } from "@/lib/api/schemas/overview";
import { isErased } from "@/lib/contract/events/redact";
import { LIMITS } from "@/lib/contract/limits";
import { groupBy } from "@/lib/contract/lists";
import { Handshake, ListFilter } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useErasing } from "../audit/use-erasing";
import { FleetFilter } from "../fleet/fleet-filter";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Input } from "../ui/field";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "../ui/tabs";
import { usePages } from "../use-pages";
import { useSettled } from "../use-settled";
import { capitalise, PROMISE_STATUS } from "../words";
import { CreditorGroup } from "./creditor-group";

const VIEWS = {
  active: { query: { status: "active" }, none: "Nothing is owed" },
  overdue: { query: { overdue: true }, none: "Nothing is overdue" },
  discharged: { query: { status: "discharged" }, none: "No promise has been kept yet" },
  violated: { query: { status: "violated" }, none: "No promise has been broken" },
  released: { query: { status: "released" }, none: "Nothing has been released" },
  all: { query: {}, none: "No promises yet" },
} as const;

type View = keyof typeof VIEWS;

const NAMES = Object.keys(VIEWS) as View[];
const QUERY = {
  show: parseAsStringLiteral(NAMES).withDefault("active"),
  q: parseAsString.withDefault(""),
  fleet: parseAsString,
};

/** Markers repeat from one log to the next, and there stand for different creditors. */
const creditorKey = ({ creditor, lineageId }: ListedCommitment): string =>
  JSON.stringify([creditor, isErased(creditor) && lineageId]);

export function Commitments(): ReactNode {
  const [{ show, q, fleet }, setQuery] = useQueryStates(QUERY);
  const search = useSettled(q.trim());
  const pages = usePages("GET /commitments", {
    query: { ...VIEWS[show].query, q: search, fleet, limit: 50, total: true },
  });
  const { items, problem, refresh } = pages;

  const erasing = useErasing();
  const showAll = <Button onClick={() => setQuery({ show: "all", q: null })}>Show all promises</Button>;
  const empty = search ? (
    <EmptyState icon={<ListFilter />} title="No creditor matches" actions={showAll} />
  ) : (
    <EmptyState
      icon={<Handshake />}
      title={VIEWS[show].none}
      actions={show === "all" ? <LinkButton href="/connect">Connect an agent</LinkButton> : showAll}
    >
      {show === "all" && "A promise is listed here when an agent makes it, or when an imported history has a todo."}
    </EmptyState>
  );

  return (
    <Tabs value={show} onValueChange={(view) => setQuery({ show: view as View })} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <TabList aria-label="Status" className="max-w-full">
          {NAMES.map((view) => (
            <Tab key={view} value={view}>
              {view === "overdue" || view === "all" ? capitalise(view) : PROMISE_STATUS[view]}
            </Tab>
          ))}
        </TabList>
        <FleetFilter fleetId={fleet} onClear={() => setQuery({ fleet: null })} />
        <Input
          type="search"
          aria-label="Creditor"
          placeholder="Find a creditor"
          maxLength={LIMITS.shortText}
          className="flex-1 sm:ml-auto sm:max-w-60"
          value={q}
          onChange={({ target }) => setQuery({ q: target.value })}
        />
        <CsvLink
          href={api.address("GET /commitments", { query: { ...VIEWS[show].query, q: search, fleet, format: "csv" } })}
        />
      </div>
      {erasing.dialog}
      <TabPanel value={show} tabIndex={-1} className="flex flex-col gap-3 outline-none">
        <ProblemNotice problem={problem} onRetry={refresh} />
        {!items && !problem && <SkeletonRows rows={5} />}
        {items && (
          <Card className="divide-y">
            {items.length === 0 && empty}
            {[...groupBy(items, creditorKey)].map(([key, commitments]) => (
              <CreditorGroup
                key={key}
                creditor={commitments[0].creditor}
                commitments={commitments}
                onChanged={refresh}
                erasing={erasing}
              />
            ))}
          </Card>
        )}
        <ShowMore pages={pages} total={pages.firstPage?.total} />
      </TabPanel>
    </Tabs>
  );
}
