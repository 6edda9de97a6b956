import type { ReactNode } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { IncarnationLink, IncarnationLinks } from "../explorer/incarnation-link";
import { CopyButton } from "../ui/copy-button";
import { RelativeTime } from "../ui/relative-time";

function copyable(text: string | null, what: string): ReactNode {
  return (
    text && (
      <span className="-my-1.5 flex items-center">
        <span className="truncate font-mono">{text}</span>
        <CopyButton iconOnly text={text} label={`Copy the ${what}`} />
      </span>
    )
  );
}

/** The ids, digests and dates that the rest of the manifest keeps out of the way. */
export function Particulars({ manifest }: { manifest: Manifest }): ReactNode {
  const { preamble, replicas, checkpoint, endedAt, identityVersion } = manifest;
  const rows: [string, ReactNode][] = [
    ["Id", copyable(manifest.id, "id")],
    ["Transcript", copyable(manifest.transcriptId, "transcript id")],
    ["Branch", <IncarnationLink key="branch" id={manifest.principal} />],
    ["Role", manifest.role],
    ["Replicas", replicas.length > 1 && <IncarnationLinks ids={replicas} />],
    ["Sequencer", manifest.sequencer],
    ["Checkpoint", checkpoint ? <IncarnationLink id={checkpoint} /> : manifest.checkpointRef],
    ["Sponsor", manifest.sponsor],
    ["Began", <RelativeTime key="began" at={manifest.createdAt} />],
    ["Ended", endedAt && <RelativeTime at={endedAt} />],
    ["Policy", `Version ${manifest.policyVersion}`],
    ["Identity", identityVersion !== null && `Version ${identityVersion}`],
    ["Preamble", preamble ? <RelativeTime at={preamble.at} /> : "Never delivered"],
    ["Content", copyable(manifest.contentDigest, "content digest")],
    ["Configuration", copyable(manifest.configDigest, "configuration digest")],
    ...Object.entries(manifest.labels),
  ];
  return (
    <dl className="grid grid-cols-[6rem_minmax(0,1fr)] gap-x-3 gap-y-2.5 p-4 text-xs wrap-anywhere">
      {rows
        .filter(([, value]) => value)
        .map(([name, value], index) => (
          <div key={index} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
