import Link from "next/link";
import type { ReactNode } from "react";
import type { Queue } from "@/lib/api/schemas/overview";
import { Badge, type Tone } from "../ui/badge";
import { Card } from "../ui/card";

type Props = { title: string; tone: Tone; queue: Queue<unknown>; seeAll?: ReactNode; children: ReactNode };

export function QueueCard({ title, tone, queue, seeAll, children }: Props): ReactNode {
  return (
    <Card>
      <div className="flex h-10 items-center gap-2 border-b pr-2 pl-4">
        <h3 className="flex flex-1 items-center gap-2 text-[0.8125rem] font-medium">
          {title}{" "}
          <Badge tone={tone} className="tabular-nums">
            {queue.count}
            {queue.more && "+"}
          </Badge>
        </h3>
        {seeAll}
      </div>
      <ul aria-label={title} className="divide-y [&>li]:first:rounded-t-none">
        {children}
      </ul>
    </Card>
  );
}

type RowProps = { title: string; href: string; action?: ReactNode; children: ReactNode };

export function QueueRow({ title, href, action, children }: RowProps): ReactNode {
  return (
    <li className="relative flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3 -outline-offset-2 outline-accent last:rounded-b-lg hover:bg-sunken has-[a:focus-visible]:outline-2">
      <div className="min-w-0 flex-1 basis-44 wrap-anywhere">
        <Link
          href={href}
          prefetch={false}
          className="line-clamp-2 font-medium outline-none after:absolute after:inset-0"
        >
          {title}
        </Link>
        <p className="text-xs/5 text-muted">{children}</p>
      </div>
      {action && <div className="relative">{action}</div>}
    </li>
  );
}
