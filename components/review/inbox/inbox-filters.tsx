"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { LineageFilter } from "@/components/lineage-filter";
import { REVIEW_STATUSES } from "@/lib/contract/schema/reviews";
import { FleetFilter } from "../../fleet/fleet-filter";
import { Button } from "../../ui/button";
import { Select } from "../../ui/field";
import { capitalise } from "../../words";
import { BLOCKING_CODES, findingName } from "./finding-words";
import { type InboxQuery, INBOX_QUERY } from "./inbox-query";

type Props = {
  query: InboxQuery;
  onChange: (change: Partial<InboxQuery>) => void;
  /** The findings of the rows on show. Alerts bring codes of their own. */
  codes: string[];
};

export function InboxFilters({ query, onChange, codes }: Props): ReactNode {
  const { status, kind, finding, lineage } = query;

  return (
    <>
      <Select
        aria-label="Status"
        value={status}
        onChange={({ target }) => onChange({ status: INBOX_QUERY.status.parse(target.value) ?? status })}
      >
        {REVIEW_STATUSES.map((value) => (
          <option key={value} value={value}>
            {capitalise(value)}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Kind"
        value={kind ?? ""}
        onChange={({ target }) => onChange({ kind: INBOX_QUERY.kind.parse(target.value) })}
      >
        <option value="">Any kind</option>
        <option value="fork">Forks</option>
        <option value="merge">Merges</option>
        <option value="clash">Clashes</option>
        <option value="act">Acts</option>
        <option value="rule">Proposed rules</option>
        <option value="alert">Alerts</option>
      </Select>
      <Select
        aria-label="Assigned to"
        value={query.assignee ?? ""}
        onChange={({ target }) => onChange({ assignee: INBOX_QUERY.assignee.parse(target.value) })}
      >
        <option value="">Anyone’s</option>
        <option value="me">Mine</option>
        <option value="nobody">Unassigned</option>
      </Select>
      <Select
        aria-label="Finding"
        className="w-36 sm:w-auto"
        value={finding ?? ""}
        onChange={({ target }) => onChange({ finding: target.value || null })}
      >
        <option value="">Any finding</option>
        {[...new Set([...BLOCKING_CODES, ...codes, ...(finding ? [finding] : [])])].map((code) => (
          <option key={code} value={code}>
            {findingName(code)}
          </option>
        ))}
      </Select>
      <FleetFilter fleetId={query.fleet} onClear={() => onChange({ fleet: null })} />
      {query.group && (
        <Button aria-label="Show every review, not only this group" onClick={() => onChange({ group: null })}>
          One group <X aria-hidden />
        </Button>
      )}
      <LineageFilter lineageId={lineage} onClear={() => onChange({ lineage: null })} />
    </>
  );
}
