import { useState, type ReactNode } from "react";
import type { Commitment, Manifest } from "@/lib/contract/schema/manifest";
import { usableScopes } from "@/lib/contract/scopes";
import { counted, showValue } from "@/lib/contract/words";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLinks, BranchLinks } from "../explorer/incarnation-link";
import { Mention } from "../fleet/mention";
import { CommitmentActions } from "../review/commitment-actions";
import { Badge } from "../ui/badge";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import { subjectOf, listOf } from "../words";
import { isAtRest } from "./at-rest";
import { Entries, Entry, Tags } from "./entry";

type Props = { manifest: Manifest };

export const NOT_RECORDED =
  "Not recorded. The source of this lineage keeps no promises, so none listed does not mean none owed.";

export function Owes({ manifest, hasEnded }: Props & { hasEnded: boolean }): ReactNode {
  const { id, lineageId, commitments, dutiesRecorded } = manifest;
  const { view } = useExplorer();
  if (isAtRest(manifest)) {
    const theirs = commitments.length > 0 && !hasEnded && manifest.replicas.length > 0 && (
      <>
        {" "}
        What its branch has promised is owed by <IncarnationLinks ids={manifest.replicas} />.
      </>
    );
    return <Entries none={<>A copy at rest owes nothing.{theirs}</>}>{[]}</Entries>;
  }
  return (
    <Entries none={dutiesRecorded ? (hasEnded ? "It owed nothing when it ended." : "It owes nothing.") : NOT_RECORDED}>
      {commitments.map((commitment) => (
        <Entry
          key={commitment.id}
          title={commitment.terms}
          subject={{ kind: "commitment", ref: commitment.id, scope: "*" }}
          incarnation={id}
          actions={!hasEnded && <CommitmentActions commitment={commitment} lineageId={lineageId} incarnationId={id} />}
        >
          <PromiseLine commitment={commitment} />
          <CommitmentTags commitment={commitment} then={hasEnded || view.asOf !== null} />
        </Entry>
      ))}
    </Entries>
  );
}

export function PromiseLine({ commitment }: { commitment: Commitment }): ReactNode {
  const subject = subjectOf(commitment);
  return (
    <p>
      To <Mention text={commitment.creditor} />
      {subject && (
        <>
          , about <Mention text={subject} />
        </>
      )}
      {commitment.dueAt && (
        <>
          , due <RelativeTime at={commitment.dueAt} />
        </>
      )}
    </p>
  );
}

/** `then` says that it is shown as it once was, when today's date means nothing. */
export function CommitmentTags({ commitment, then }: { commitment: Commitment; then?: boolean }): ReactNode {
  const { status, dueAt, undecided, holding, debtors, exclusive, onFork } = commitment;
  const [now] = useState(() => new Date().toISOString());
  return (
    <Tags>
      {!then && status === "active" && dueAt && dueAt < now && <StatusBadge status="overdue" />}
      {undecided && <StatusBadge status="undecided" />}
      {commitment.contested && <StatusBadge status="contested" />}
      {holding === "shared" && <Badge>Shared by {counted(debtors.length, "branch", "branches")}</Badge>}
      {holding === "service" && <Badge>Owed by the service</Badge>}
      {exclusive && <Badge>Exclusive</Badge>}
      {onFork === "prohibited" && <Badge>Blocks a fork</Badge>}
    </Tags>
  );
}

export function Prefers({ manifest }: Props): ReactNode {
  return (
    <Entries none="It has asserted no preferences.">
      {manifest.preferences.map(({ proposition, scope, state, values, assertions, reconciliation }) => (
        <Entry
          key={JSON.stringify([proposition, scope])}
          title={
            <>
              <span className="font-normal text-muted">{proposition}:</span> {values.map(showValue).join(" or ")}
            </>
          }
          subject={{ kind: "preference", ref: proposition, scope }}
          incarnation={manifest.id}
        >
          <p>{reconciliation?.reason ?? assertions.at(-1)?.reason}</p>
          <Tags>
            {scope !== "*" && <Badge>For {scope}</Badge>}
            {state === "plural" && <Badge tone="warn">Holds several, and acts on none</Badge>}
            {reconciliation && (
              <Badge>
                Settled by {reconciliation.by.name}: {reconciliation.rule}
              </Badge>
            )}
          </Tags>
        </Entry>
      ))}
    </Entries>
  );
}

export function May({ manifest }: Props): ReactNode {
  const { status, ceiling, expiresAt, delegators } = manifest.authority;
  const { view } = useExplorer();
  const scopes = usableScopes(manifest.authority);
  if (status === "none") {
    const why =
      manifest.status === "passive"
        ? "A copy at rest holds no authority."
        : "It holds no grant, so the gate lets it do nothing.";
    return <Entries none={why}>{[]}</Entries>;
  }
  const granted = scopes.map((scope) => (
    <Badge key={scope} mono>
      {scope}
    </Badge>
  ));
  return (
    <ul>
      <Entry
        title={scopes.length > 0 ? <Tags>{granted}</Tags> : "No scopes"}
        subject="authority"
        incarnation={manifest.id}
      >
        <p className="mt-2 flex flex-wrap items-center gap-1.5">
          The grant is <StatusBadge status={status} />
        </p>
        {ceiling && (
          <p>
            It covers{" "}
            {manifest.authority.scopes.includes("*") ? "everything" : listOf(manifest.authority.scopes) || "nothing"},
            and the fleet {ceiling.length > 0 ? `now allows ${listOf(ceiling)}` : "is paused"}.
          </p>
        )}
        {expiresAt && (
          <p>
            {status === "expired" ? "It expired" : "It expires"} <RelativeTime at={expiresAt} />.
          </p>
        )}
        {delegators.length > 0 && (
          <p>
            Never more than{" "}
            <BranchLinks ids={delegators} asOf={manifest.endedSeq === null ? view.asOf : manifest.endedSeq - 1} /> may
            do.
          </p>
        )}
      </Entry>
    </ul>
  );
}
