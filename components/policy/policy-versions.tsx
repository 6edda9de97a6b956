import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PolicyVersion } from "@/lib/contract/schema/versions";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { RelativeTime } from "../ui/relative-time";
import { TextDiff } from "../ui/text-diff";
import { writePolicy } from "./policy-text";

type RowProps = {
  entry: PolicyVersion;
  previous: PolicyVersion | undefined;
  current: boolean;
  onStartFrom: (text: string) => void;
};

function Version({ entry: { version, at, by, policy }, previous, current, onStartFrom }: RowProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex flex-wrap items-center gap-x-2 px-3 py-2.5 -outline-offset-2 hover:bg-sunken">
        <ChevronRight aria-hidden className="size-4 text-faint group-open:rotate-90" />
        <span className="font-medium">Version {version}</span>
        {current && <Badge tone="ok">In force</Badge>}
        <span className="ml-auto text-xs wrap-anywhere text-muted">
          {by.name} · <RelativeTime at={at} />
        </span>
      </summary>
      {open && (
        <div className="flex flex-col gap-2 px-3 pb-3">
          <TextDiff
            label={`What version ${version} changed`}
            before={writePolicy(previous?.policy ?? policy)}
            after={writePolicy(policy)}
          />
          {!current && (
            <Button size="sm" className="self-end" onClick={() => onStartFrom(writePolicy(policy))}>
              Start a draft from this version
            </Button>
          )}
        </div>
      )}
    </details>
  );
}

/** `versions` are newest first. */
export function PolicyVersions({
  versions,
  onStartFrom,
}: { versions: PolicyVersion[] } & Pick<RowProps, "onStartFrom">): ReactNode {
  return (
    <Section title="Versions">
      <Card className="divide-y overflow-hidden">
        {versions.map((entry, index) => (
          <Version
            key={entry.version}
            entry={entry}
            previous={versions[index + 1]}
            current={index === 0}
            onStartFrom={onStartFrom}
          />
        ))}
      </Card>
    </Section>
  );
}
