import clsx from "clsx";
import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import type { Review } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";

type Props = { review: Review; about: string; taken: boolean; onAccept: () => void; children: ReactNode };

/** An answer from someone who may not give it. It counts for nothing until it is accepted. */
export function Suggestion({ review, about, taken, onAccept, children }: Props): ReactNode {
  const { kind, name } = review.requestedBy;
  return (
    <p className="flex items-start gap-1.5 text-xs text-muted">
      <Lightbulb aria-hidden className="mt-1 size-3.5 shrink-0 text-accent" />
      <span className="min-w-0 py-0.5 leading-5 wrap-anywhere">
        {kind === "agent" ? "The agent" : name} suggests {children}
      </span>
      {review.status === "open" && (
        <button
          type="button"
          aria-label={`${taken ? "Accepted" : "Accept"} the suggestion for ${about}`}
          aria-disabled={taken || undefined}
          className={clsx("h-6 shrink-0 px-1 font-medium", taken ? "cursor-default text-ok" : "link")}
          onClick={taken ? undefined : onAccept}
        >
          {taken ? "Accepted" : "Accept"}
        </button>
      )}
    </p>
  );
}

export function SuggestionsNotice(props: { review: Review; waiting: number; onAccept: () => void }): ReactNode {
  const { review, waiting, onAccept } = props;
  if (review.status !== "open" || waiting < 2) return null;
  return (
    <Notice
      tone="accent"
      actions={
        <Button size="sm" onClick={onAccept}>
          Accept all {waiting}
        </Button>
      }
    >
      {review.requestedBy.name} made {counted(waiting, "suggestion")}. None counts until you accept it.
    </Notice>
  );
}
