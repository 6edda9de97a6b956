"use client";

import clsx from "clsx";
import { Check, CornerDownRight, TriangleAlert } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import type { SessionCompliance } from "@/lib/api/schemas/connect";
import { Badge } from "../ui/badge";
import { StatusBadge } from "../ui/status-badge";
import { capitalise } from "../words";

export function PreambleCell({ session }: { session: SessionCompliance }): ReactNode {
  const { preamble, identityVersion, status } = session;
  if (!preamble && status === "passive") return <span className="text-xs text-muted">A copy at rest</span>;
  if (identityVersion === null) return <span className="text-xs text-muted">Before any identity</span>;
  if (preamble?.identityVersion === identityVersion) {
    return (
      <Badge tone="ok" className="whitespace-nowrap">
        <Check aria-hidden /> Version {identityVersion}
      </Badge>
    );
  }
  const received = preamble?.identityVersion ? `Version ${preamble.identityVersion}` : "No identity";
  return (
    <Badge tone="warn" className="whitespace-nowrap">
      <TriangleAlert aria-hidden /> {preamble ? `${received}, not ${identityVersion}` : "Never received"}
    </Badge>
  );
}

export function ResultCell({ found }: { found: SessionCompliance["results"][number] | undefined }): ReactNode {
  if (!found?.reportedBy) return <StatusBadge status="untested" />;
  const { result, carried, evidence, reportedBy } = found;
  return (
    <Popover.Root>
      <Popover.Trigger className="flex min-h-6 cursor-pointer items-center gap-1 rounded text-xs whitespace-nowrap text-muted">
        {carried ? (
          <span className={clsx("flex items-center gap-1", result === "violated" && "text-danger")}>
            <CornerDownRight aria-hidden className="size-3" />
            {capitalise(result)} earlier
          </span>
        ) : (
          <StatusBadge status={result} />
        )}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="The report"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-80 w-72 overflow-auto rounded-lg border bg-raised p-3 wrap-anywhere shadow-float"
        >
          <p className="whitespace-pre-wrap">{evidence ?? "No evidence was given."}</p>
          <p className="mt-1.5 text-xs text-muted">
            Reported by {reportedBy.name}
            {carried && ", before this session"}.
          </p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
