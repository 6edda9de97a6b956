"use client";

import { type ReactNode, useState } from "react";
import type { Commitment, Manifest } from "@/lib/contract/schema/manifest";
import { usableScopes } from "@/lib/contract/scopes";
import { showValue } from "@/lib/contract/words";
import { isAtRest } from "../../manifest/at-rest";
import { Badge } from "../../ui/badge";
import { StatusBadge } from "../../ui/status-badge";
import { withScope } from "../../words";

const FIRST_SHOWN = 5;
const MORE = 50;

type GroupProps<T> = { title: string; items: T[]; empty: string; row: (item: T) => ReactNode };

/** One part of a manifest in the preview. A long list starts cut short. */
export function Holding<T>({ title, items, empty, row }: GroupProps<T>): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <div className="text-[0.8125rem]">
      <h4 className="text-xs font-medium text-faint">{title}</h4>
      {items.length === 0 && <p className="mt-0.5 text-muted">{empty}</p>}
      <ul className="mt-0.5 flex flex-col gap-1 wrap-anywhere">
        {items.slice(0, shown).map((item, index) => (
          <li key={index}>{row(item)}</li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" className="link py-1 text-xs" onClick={() => setShown(shown + MORE)}>
          and {items.length - shown} more
        </button>
      )}
    </div>
  );
}

export function OwedRow({ commitment: { terms, holding } }: { commitment: Commitment }): ReactNode {
  return (
    <>
      {terms} {holding !== "branch" && <Badge>{holding === "shared" ? "Shared" : "Outside the agents"}</Badge>}
    </>
  );
}

export function Owes({ manifest, commitments }: { manifest: Manifest; commitments: Commitment[] }): ReactNode {
  if (isAtRest(manifest))
    return <Holding title="Owes" items={[]} empty="Nothing, as a copy at rest" row={() => null} />;
  const nothing = manifest.commitments.length > 0 ? "Nothing of its own" : "Nothing";
  const empty = manifest.dutiesRecorded ? nothing : "Not recorded";
  return <Holding title="Owes" items={commitments} empty={empty} row={(owed) => <OwedRow commitment={owed} />} />;
}

export function Prefers({ manifest: { preferences } }: { manifest: Manifest }): ReactNode {
  if (preferences.length === 0) return null;
  return (
    <Holding
      title="Prefers"
      items={preferences}
      empty=""
      row={({ proposition, scope, values }) => (
        <>
          <span className="text-muted">{withScope(proposition, scope)}:</span> {values.map(showValue).join(" or ")}
        </>
      )}
    />
  );
}

export function May({ manifest: { authority }, undecided }: { manifest: Manifest; undecided?: boolean }): ReactNode {
  const { status, ceiling } = authority;
  const scopes = usableScopes(authority);
  return (
    <div className="text-[0.8125rem]">
      <h4 className="text-xs font-medium text-faint">May</h4>
      <div className="mt-1 flex flex-wrap gap-1">
        {undecided ? (
          <StatusBadge status="undecided" />
        ) : (
          <>
            {scopes.length === 0 && (
              <span className="text-muted">Nothing{ceiling?.length === 0 && ", while the fleet is paused"}</span>
            )}
            {scopes.map((scope) => (
              <Badge key={scope} mono>
                {scope}
              </Badge>
            ))}
            {status !== "active" && status !== "none" && <StatusBadge status={status} />}
          </>
        )}
      </div>
    </div>
  );
}
