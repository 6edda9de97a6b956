import { type ReactNode, useState } from "react";
import type { Event } from "@/lib/contract/events/catalogue";
import { CodeBlock } from "../ui/code-block";
import { RelativeTime } from "../ui/relative-time";
import { Td } from "../ui/table";
import { EraseButton } from "./erase-button";
import { eventWords, actorName } from "./event-words";

export function EventRow({
  event,
  onErased,
  children,
}: {
  event: Event;
  onErased?: () => void;
  children?: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <tr>
      <Td className="w-16 text-muted tabular-nums">{event.seq}</Td>
      <Td className="w-3/5 wrap-anywhere">
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="rounded marker:text-faint">
            {eventWords(event).slice(0, 300)} <span className="ml-1 font-mono text-xs text-faint">{event.type}</span>
          </summary>
          {open && <CodeBlock wrap code={JSON.stringify(event, null, 2)} label="the event" className="mt-2" />}
        </details>
      </Td>
      <Td className="min-w-36 wrap-anywhere text-muted">{actorName(event)}</Td>
      <Td className="whitespace-nowrap text-muted">
        <RelativeTime at={event.occurredAt} />
      </Td>
      <Td>
        <div className="-my-1 flex gap-1">
          {children}
          {event.data !== null && event.type !== "data.erased" && (
            <EraseButton logId={event.lineageId} events={[event.seq]} onErased={onErased} />
          )}
        </div>
      </Td>
    </tr>
  );
}
