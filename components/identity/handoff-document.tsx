"use client";

import type { ReactNode } from "react";
import useSWR from "swr";
import { mayPass } from "@/lib/client/failure";
import type { HandoffDocument as Document, Manifest } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { Badge } from "../ui/badge";
import { CodeBlock } from "../ui/code-block";
import { CopyButton } from "../ui/copy-button";
import { ProblemNotice } from "../ui/problem-notice";
import { Skeleton } from "../ui/skeleton";
import { StatusBadge } from "../ui/status-badge";

function Part({ title, empty, children }: { title: string; empty: string | false; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <dt className="text-xs font-medium text-faint">{title}</dt>
      <dd className="wrap-anywhere whitespace-pre-wrap">
        {empty ? <span className="text-muted">{empty}</span> : children}
      </dd>
    </div>
  );
}

function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="flex list-disc flex-col gap-1 pl-4 marker:text-faint">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

function Fields({ document }: { document: Document }): ReactNode {
  const { identity_block, constraint_compliance_log: log, active_decisions, scope_state, drift_indicators } = document;
  return (
    <dl className="flex flex-col gap-4">
      <Part title="Identity, word for word" empty={identity_block === null && "This lineage has none."}>
        <CodeBlock wrap code={identity_block ?? ""} label="the identity" />
      </Part>
      <Part title="Constraints, untested ones first" empty={log.length === 0 && "There are none."}>
        <ul className="flex flex-col gap-2">
          {log.map(({ constraint, result, evidence, reportedBy }) => (
            <li key={constraint}>
              <div className="flex flex-wrap items-center gap-1.5">
                <StatusBadge status={result} />
                <Badge mono>{constraint}</Badge>
              </div>
              {evidence && <p className="mt-1">{evidence}</p>}
              {reportedBy && <p className="mt-0.5 text-xs text-muted">Reported by {reportedBy.name}</p>}
            </li>
          ))}
        </ul>
      </Part>
      <Part title="Active decisions" empty={active_decisions.length === 0 && "None reported."}>
        <Lines lines={active_decisions} />
      </Part>
      <Part title="Where the work stood" empty={scope_state.trim() === "" && "Not reported."}>
        {scope_state}
      </Part>
      <Part title="Signs of drift" empty={drift_indicators.length === 0 && "None reported."}>
        <Lines lines={drift_indicators} />
      </Part>
    </dl>
  );
}

async function readPreamble(id: string): Promise<string> {
  return (await api.open("GET /incarnations/{id}/preamble", { params: { id } })).text();
}

/** What a session was handed. Reading the preamble here does not count as its delivery. */
export function HandoffDocument({ manifest: { id, handoff } }: { manifest: Manifest }): ReactNode {
  const {
    data: preamble,
    error,
    mutate,
  } = useSWR(["preamble", id], () => readPreamble(id), { shouldRetryOnError: mayPass });
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div className="flex flex-wrap gap-2">
        {handoff && <CopyButton text={JSON.stringify(handoff, null, 2)} label="Copy the document" />}
        {preamble ? (
          <CopyButton text={preamble} label="Copy the preamble" />
        ) : (
          !error && <Skeleton className="h-7 w-36" />
        )}
      </div>
      <ProblemNotice problem={error} title="The preamble could not be read" onRetry={mutate} />
      {handoff ? (
        <Fields document={handoff} />
      ) : (
        <p className="text-muted">
          No session has handed off to this one, so it has no handoff document. Its preamble still gives its id, any
          identity, and what it owes.
        </p>
      )}
    </div>
  );
}
