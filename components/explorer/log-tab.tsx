import { History } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Event } from "@/lib/contract/events/catalogue";
import { EraseButton } from "../audit/erase-button";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { RelativeTime } from "../ui/relative-time";
import { Td } from "../ui/table";
import { actorName, eventWords } from "./event-words";
import { useExplorer } from "./explorer-context";
import { PagedTable } from "./paged-table";

export function LogTab(): ReactNode {
  const { lineage } = useExplorer();
  return (
    <PagedTable<Event>
      label="Log"
      list="events"
      tools={<EraseButton lineageId={lineage.id} events="all" />}
      headings={["Event", "What happened", "By", "When", "Actions"]}
      empty={{ title: "The log is empty", advice: "Its first event is the activation." }}
    >
      {(event) => <EventRow key={event.seq} event={event} />}
    </PagedTable>
  );
}

function EventRow({ event }: { event: Event }): ReactNode {
  const { setView } = useExplorer();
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
          <Button
            variant="ghost"
            size="sm"
            aria-label={`Graph then, at event ${event.seq}`}
            onClick={() => setView({ tab: "graph", asOf: event.seq })}
          >
            <History aria-hidden /> Graph then
          </Button>
          {event.data !== null && event.type !== "data.erased" && (
            <EraseButton lineageId={event.lineageId} events={[event.seq]} />
          )}
        </div>
      </Td>
    </tr>
  );
}
