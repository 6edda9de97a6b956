import Link from "next/link";
import type { ReactNode } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { useExplorer } from "../explorer/explorer-context";
import { EffectActions } from "../review/effect-actions";
import { Notice } from "../ui/notice";

export function QuarantineNotice({ manifest: { quarantine, effects } }: { manifest: Manifest }): ReactNode {
  const { view } = useExplorer();
  if (!quarantine) return null;
  const awaited = effects.filter(({ key }) => quarantine.awaiting.includes(key));
  return (
    <Notice tone="warn" title="Why it may not act" className="text-xs">
      {quarantine.reviewId && (
        <p>
          Its replicas acted without a common order.{" "}
          <Link prefetch={false} href={`/reviews/${quarantine.reviewId}`} className="link">
            A reviewer must approve their fork.
          </Link>
        </p>
      )}
      {awaited.map((effect) => (
        <div key={effect.key} className="mt-1 flex flex-col items-start gap-1.5 wrap-anywhere">
          <p>
            Nobody knows whether {effect.action} on {effect.target} happened.
          </p>
          {view.asOf === null && <EffectActions effect={effect} />}
        </div>
      ))}
    </Notice>
  );
}
