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
  Sparkle,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Operation } from "@/lib/contract/schema/operations";

export const OPERATION_ICONS: Record<Operation | "alert", LucideIcon> = {
  activate: Sparkle,
  copy: Copy,
  fork: GitFork,
  delegate: Forward,
  reset: RotateCcw,
  handoff: ArrowRightLeft,
  merge: GitMerge,
  alert: Bell,
};

/** Decorative: put the operation's name beside it. */
export function OperationIcon({ operation, ...svg }: LucideProps & { operation: Operation | "alert" }): ReactNode {
  const Icon = OPERATION_ICONS[operation];
  return <Icon aria-hidden size={16} {...svg} />;
}
