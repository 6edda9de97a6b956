"use client";

import clsx from "clsx";
import { FlaskConical, Handshake, Inbox, OctagonX, Plug, ScanSearch, Settings, Upload, Waypoints } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { OpenReviewCount } from "./open-review-count";

const GROUPS = [
  {
    name: null,
    pages: [
      { href: "/", label: "Overview", Icon: Waypoints },
      { href: "/reviews", label: "Reviews", Icon: Inbox },
      { href: "/commitments", label: "Promises", Icon: Handshake },
      { href: "/stopped", label: "Stopped", Icon: OctagonX },
    ],
  },
  {
    name: "Check",
    pages: [
      { href: "/analyse", label: "Analyser", Icon: ScanSearch },
      { href: "/drills", label: "Drills", Icon: FlaskConical },
    ],
  },
  {
    name: "Set up",
    pages: [
      { href: "/import", label: "Import", Icon: Upload },
      { href: "/connect", label: "Connect", Icon: Plug },
      { href: "/settings", label: "Settings", Icon: Settings },
    ],
  },
];

export function Navigation({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const section = `/${usePathname().split("/")[1]}`;
  const current =
    section === "/lineages" || section === "/fleets" ? "/" : section === "/statement" ? "/commitments" : section;
  return (
    <nav aria-label="Main" className="flex flex-col gap-4">
      {GROUPS.map(({ name, pages }) => (
        <div key={name} className="flex flex-col gap-px">
          {name && <p className="px-2 pb-1 text-xs font-medium text-faint">{name}</p>}
          {pages.map(({ href, label, Icon }) => (
            <Link
              key={href}
              href={href}
              prefetch={false}
              onClick={onNavigate}
              aria-current={href === current ? "page" : undefined}
              className={clsx(
                "flex h-10 items-center gap-2.5 rounded-md px-2 font-medium lg:h-8",
                href === current ? "bg-raised text-ink shadow-card ring-1 ring-line" : "text-muted hover:bg-hover",
              )}
            >
              <Icon aria-hidden className={clsx("size-4", href === current && "text-accent")} />
              <span className="flex-1">{label}</span>
              {href === "/reviews" && <OpenReviewCount />}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}
