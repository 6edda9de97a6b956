import { unique } from "@/lib/contract/lists";
import { fieldsOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { isTraceRequest, NO_IDS, otherTelemetry, readRequest } from "./request";
import { sessionsOf } from "./sessions";
import type { Span } from "./span";
import { Trace, WAIT_MINUTES, WAIT_MS } from "./trace";

const UNDER_WAY =
  "Some spans wait for parents that have not been written yet. They are recorded once those are, " +
  `or by an import with --all after ${WAIT_MINUTES} minutes.`;

export const openTelemetry: Format = {
  name: "opentelemetry",
  title: "OpenTelemetry",
  recognises: isTraceRequest,
  explains: otherTelemetry,
  read,
};

function read(notes: Notes): Reading {
  const traces = new Map<string, Trace>();

  function keep(span: Span): void {
    const trace = traces.get(span.traceId) ?? new Trace();
    traces.set(span.traceId, trace);
    trace.add(span);
    if (span.kind === "other") notes.skip("spans that are not GenAI");
  }

  return {
    file: (file) => ({
      record(record, line) {
        if (isTraceRequest(record)) {
          const { spans, rejected } = readRequest(record, file);
          spans.forEach(keep);
          if (rejected > 0) notes.warn({ file, line, message: NO_IDS });
        } else if (otherTelemetry(record)) {
          notes.skip("OpenTelemetry records that are not traces");
        } else if (Object.keys(fieldsOf(record)).length > 0) {
          notes.warn({ file, line, message: "The record has no resourceSpans, and was skipped." });
        }
      },
    }),

    sessions() {
      const now = Date.now();
      const underWay = new Set([...traces.values()].filter((trace) => isUnderWay(trace, now)));
      const waiting = [...underWay].flatMap((trace) => trace.waiting()).filter(({ kind }) => kind !== "other");
      for (const file of unique(waiting.map(({ resource }) => resource.file)))
        notes.warn({ file, line: null, message: UNDER_WAY });
      const ready = Array.from(traces.values(), (trace) => (underWay.has(trace) ? trace.rooted : trace.all()));
      return sessionsOf(ready, notes);
    },
  };
}

/** A call that is recorded before its agent's span has been written can never be moved to that agent. */
function isUnderWay(trace: Trace, now: number): boolean {
  return trace.waiting().some(({ end }) => Math.abs(now - end) < WAIT_MS);
}
