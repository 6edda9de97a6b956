import type { ReactNode } from "react";
import type { Commitment } from "@/lib/contract/schema/manifest";
import { Mention } from "../../fleet/mention";
import { RelativeTime } from "../../ui/relative-time";
import { subjectOf } from "../../words";

/** To whom a commitment is owed, what it is about, and when it is due. */
export function CommitmentLine({ commitment }: { commitment: Commitment }): ReactNode {
  const { creditor, dueAt, exclusive } = commitment;
  const subject = subjectOf(commitment);
  return (
    <p className="text-xs wrap-anywhere text-muted">
      To <Mention text={creditor} />
      {subject && (
        <>
          {" "}
          · <Mention text={subject} />
        </>
      )}
      {exclusive && " · exclusive"}
      {dueAt && (
        <>
          {" · due "}
          <RelativeTime at={dueAt} />
        </>
      )}
    </p>
  );
}
