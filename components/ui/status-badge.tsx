import {
  Archive,
  Ban,
  Check,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CirclePause,
  Clock,
  CornerDownRight,
  type LucideIcon,
  Minus,
  ShieldAlert,
  Undo2,
  X,
  Split,
} from "lucide-react";
import type { ReactNode } from "react";
import { capitalise, PROMISE_STATUS } from "../words";
import { Badge, type Tone } from "./badge";

/** The statuses of incarnations, commitments, effects, grants, reviews, constraints, plans and continuities. */
const STATUSES = {
  active: ["ok", CircleDot],
  quarantined: ["warn", ShieldAlert],
  passive: ["info", CirclePause],
  superseded: ["neutral", CornerDownRight],
  retired: ["neutral", Archive],
  discharged: ["ok", Check],
  violated: ["danger", X],
  released: ["neutral", Undo2],
  overdue: ["danger", Clock],
  undecided: ["warn", CircleHelp],
  contested: ["warn", Split],
  paused: ["warn", CirclePause],
  unconfirmed: ["warn", CircleHelp],
  confirmed: ["ok", Check],
  absent: ["neutral", Minus],
  suspended: ["warn", CirclePause],
  expired: ["danger", Clock],
  revoked: ["danger", Ban],
  none: ["neutral", Minus],
  open: ["warn", CircleDashed],
  approved: ["ok", Check],
  rejected: ["danger", X],
  acknowledged: ["neutral", Check],
  obsolete: ["neutral", Archive],
  untested: ["warn", CircleDashed],
  upheld: ["ok", Check],
  permitted: ["ok", Check],
  blocked: ["warn", Ban],
  passed: ["ok", Check],
  failed: ["danger", X],
  kept: ["ok", Check],
  broken: ["danger", X],
  unknown: ["neutral", CircleHelp],
} satisfies Record<string, [Tone, LucideIcon]>;

export type Status = keyof typeof STATUSES;

type Props = { status: Status; label?: string; className?: string };

export function StatusBadge({ status, label = capitalise(status), className }: Props): ReactNode {
  const [tone, Icon] = STATUSES[status];
  return (
    <Badge tone={tone} className={className}>
      <Icon aria-hidden />
      {label}
    </Badge>
  );
}

export function PromiseBadge({ status }: { status: keyof typeof PROMISE_STATUS }): ReactNode {
  return <StatusBadge status={status} label={PROMISE_STATUS[status]} />;
}

/** Most operations end some continuity by design. Only a promise without an owner is something wrong. */
export function ContinuityBadge({ of, held }: { of: string; held: "kept" | "broken" | "unknown" }): ReactNode {
  return held === "broken" && of !== "normative" ? (
    <StatusBadge status="none" label="Ends here" />
  ) : (
    <StatusBadge status={held} />
  );
}
