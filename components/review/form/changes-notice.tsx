import type { ReactNode } from "react";
import { Badge } from "../../ui/badge";
import { Notice } from "../../ui/notice";
import { capitalise } from "../../words";
import type { Change } from "./changes";

const MOST_LISTED = 12;

export function ChangesNotice({ changes }: { changes: Change[] }): ReactNode {
  return (
    <div id="changes">
      <Notice tone="warn" title="The facts have changed since you began. Your answers are kept.">
        {changes.length === 0 && "A parent's preferences or grant have changed. Check the preview."}
        <ul>
          {changes.slice(0, MOST_LISTED).map(({ key, kind, label }) => (
            <li key={key}>
              <span className="font-medium">{kind === "gone" ? "No longer open" : capitalise(kind)}:</span> {label}
            </li>
          ))}
          {changes.length > MOST_LISTED && <li>and {changes.length - MOST_LISTED} more</li>}
        </ul>
      </Notice>
    </div>
  );
}

export function changeOf(changes: Change[] | null, key: string): Change["kind"] | undefined {
  return changes?.find((change) => change.key === key)?.kind;
}

export function ChangeMark({ kind }: { kind: Change["kind"] | undefined }): ReactNode {
  return kind && <Badge tone="info">{capitalise(kind)}</Badge>;
}
