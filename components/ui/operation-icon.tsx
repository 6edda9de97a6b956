import {
  ArrowRightLeft,
  Bell,
  Copy,
  Forward,
  GitFork,
  GitMerge,
  type LucideIcon,
  type LucideProps,
  RotateCcw,
  Scale,
  Sparkle,
  Split,
  Stamp,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Operation } from "@/lib/contract/schema/operations";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";

export const OPERATION_ICONS: Record<Operation | ReviewSummary["kind"], LucideIcon> = {
  activate: Sparkle,
  copy: Copy,
  fork: GitFork,
  delegate: Forward,
  reset: RotateCcw,
  handoff: ArrowRightLeft,
  merge: GitMerge,
  alert: Bell,
  clash: Split,
  act: Stamp,
  rule: Scale,
};

/** Decorative: put the operation's name beside it. */
export function OperationIcon({
  operation,
  ...svg
}: LucideProps & { operation: keyof typeof OPERATION_ICONS }): ReactNode {
  const Icon = OPERATION_ICONS[operation];
  return <Icon aria-hidden size={16} {...svg} />;
}
