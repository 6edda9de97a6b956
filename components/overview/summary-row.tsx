import Link from "next/link";
import type { ReactNode } from "react";

type Props = { href: string; name: string; details: ReactNode; children: ReactNode };

/** A fleet or a project, with three figures as its children. */
export function SummaryRow({ href, name, details, children }: Props): ReactNode {
  return (
    <li className="relative flex flex-wrap items-center gap-x-5 gap-y-3 px-4 py-3 -outline-offset-2 outline-accent first:rounded-t-lg last:rounded-b-lg hover:bg-sunken has-[a:focus-visible]:outline-2">
      <div className="min-w-0 flex-1 basis-56">
        <Link
          href={href}
          prefetch={false}
          className="line-clamp-2 font-medium wrap-anywhere outline-none after:absolute after:inset-0"
        >
          {name}
        </Link>
        <div className="mt-0.5 flex flex-wrap items-center gap-x-3 text-xs/6 text-muted">{details}</div>
      </div>
      <dl className="grid w-full grid-cols-3 gap-4 sm:w-84">{children}</dl>
    </li>
  );
}
