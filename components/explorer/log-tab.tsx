import { History } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api";
import { EraseButton } from "../audit/erase-button";
import { EventRow } from "../audit/event-row";
import { Button } from "../ui/button";
import { useExplorer } from "./explorer-context";
import { PagedTable } from "./paged-table";

export function LogTab(): ReactNode {
  const { lineage, setView } = useExplorer();
  return (
    <PagedTable
      label="Log"
      load={(input) => api.call("GET /lineages/{id}/events", input)}
      tools={<EraseButton logId={lineage.id} events="all" />}
      headings={["Event", "What happened", "By", "When", "Actions"]}
      empty={{ title: "The log is empty", advice: "Its first event is the activation." }}
    >
      {(event) => (
        <EventRow key={event.seq} event={event}>
          <Button
            variant="ghost"
            size="sm"
            aria-label={`Graph then, at event ${event.seq}`}
            onClick={() => setView({ tab: "graph", asOf: event.seq })}
          >
            <History aria-hidden /> Graph then
          </Button>
        </EventRow>
      )}
    </PagedTable>
  );
}
