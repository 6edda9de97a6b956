import { type ReactNode, useState } from "react";
import type { ListedEvent } from "@/lib/api/schemas/events";
import { writtenIn } from "@/lib/contract/events/redact";
import { clipped } from "@/lib/contract/words";
import { Badge } from "../ui/badge";
import { CodeBlock } from "../ui/code-block";
import { RelativeTime } from "../ui/relative-time";
import { Td } from "../ui/table";
import { eventWords, actorName } from "./event-words";
import type { ErasingControls } from "./use-erasing";

type Props = { event: ListedEvent; erasing: ErasingControls; children?: ReactNode };

export function EventRow({ event, erasing, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const left = { ...event, data: event.data ?? event.remains ?? null };
  const hasText = writtenIn(left).length > 0;
  const shown = hasText ? left : event;
  return (
    <tr>
      <Td className="w-16 text-muted tabular-nums">{event.seq}</Td>
      <Td className="w-3/5 wrap-anywhere">
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="rounded marker:text-faint">
            {clipped(eventWords(shown), 300)}{" "}
            {hasText && event.data === null && event.type !== "data.erased" && <Badge>Partly erased</Badge>}
            <span className="ml-1 font-mono text-xs text-faint">{event.type}</span>
          </summary>
          {open && <CodeBlock wrap code={JSON.stringify(event, null, 2)} label="the event" className="mt-2" />}
        </details>
      </Td>
      <Td className="min-w-36 wrap-anywhere text-muted">{actorName(shown)}</Td>
      <Td className="whitespace-nowrap text-muted">
        <RelativeTime at={event.occurredAt} />
      </Td>
      <Td>
        <div className="-my-1 flex gap-1">
          {children}
          {hasText && event.type !== "data.erased" && erasing.button("Erase text", { events: [event.seq] })}
        </div>
      </Td>
    </tr>
  );
}
