import { Moon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { withQuery } from "@/components/with-query";
import { QUIET_HOURS } from "@/lib/contract/projects/quiet";
import { counted } from "@/lib/contract/words";

/** Stands for all the open reviews of quiet sessions, so that an old history does not bury what waits today. */
export function QuietGroup({ count, more }: { count: number; more: boolean }): ReactNode {
  return (
    <Link
      href={withQuery("/reviews", { quiet: "true" })}
      prefetch={false}
      className="flex items-center gap-3 rounded-lg border bg-raised px-4 py-3 hover:bg-hover"
    >
      <Moon aria-hidden className="size-4 shrink-0 text-muted" />
      <span>
        <span className="block font-medium">
          {more && "Over "}
          {counted(count, "review")} from quiet sessions
        </span>
        <span className="text-xs text-muted">Their sessions have had no record for {QUIET_HOURS} hours.</span>
      </span>
    </Link>
  );
}
