import { Button } from "@/components/ui/button";
import { type Pages } from "@/components/use-pages";
import { totalInWords } from "@/components/words";
import type { ReactNode } from "react";

type Props = { pages: Pages<unknown>; total?: number; atLeast?: boolean };

/** Stands under a list that is cut: it says so, and leads to the rest. */
export function ShowMore({ pages: { items = [], showMore, loadingMore }, total, atLeast }: Props): ReactNode {
  if (!showMore) return null;
  return (
    <div className="flex items-center justify-center gap-3 text-muted">
      {total !== undefined &&
        `${items.length.toLocaleString("en-GB")} of ${totalInWords(total)}${atLeast ? " or more" : ""}`}
      <Button busy={loadingMore} onClick={showMore}>
        Show more
      </Button>
    </div>
  );
}
