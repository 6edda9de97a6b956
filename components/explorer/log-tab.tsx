import { History } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api";
import { EventRow } from "../audit/event-row";
import { useErasing } from "../audit/use-erasing";
import { Button } from "../ui/button";
import { useExplorer } from "./explorer-context";
import { PagedTable } from "./paged-table";

export function LogTab(): ReactNode {
  const { lineage, setView } = useExplorer();
  const erasing = useErasing(lineage.id);
  return (
    <>
      {erasing.dialog}
      <PagedTable
        label="Log"
        load={({ params, query }) =>
          api.call("GET /lineages/{id}/events", { params, query: { ...query, remains: true } })
        }
        tools={
          <>
            {erasing.button("Erase a text", {})}
            {erasing.button("Erase all text", { events: "all" })}
          </>
        }
        headings={["Event", "What", "By", "When", "Actions"]}
        empty={{ title: "The log is empty", advice: "Its first event is the activation." }}
      >
        {(event) => (
          <EventRow key={event.seq} event={event} erasing={erasing}>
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
    </>
  );
}
