import { fieldsOf, listOf } from "../fields";
import { readResource, readSpan, type Span } from "./span";

export const NO_IDS = "A span has no valid traceId or spanId, and was skipped.";

export const isTraceRequest = (record: unknown): boolean => Array.isArray(fieldsOf(record).resourceSpans);

/** The spans of one export request, and how many others could not be read. */
export function readRequest(request: unknown, file: string): { spans: Span[]; rejected: number } {
  const spans: Span[] = [];
  let rejected = 0;
  for (const group of listOf(fieldsOf(request).resourceSpans).map(fieldsOf)) {
    const resource = readResource(group.resource, file);
    for (const scope of listOf(group.scopeSpans)) {
      for (const fields of listOf(fieldsOf(scope).spans)) {
        const span = readSpan(fieldsOf(fields), resource);
        if (span) spans.push(span);
        else rejected++;
      }
    }
  }
  return { spans, rejected };
}

/** What a record is, if it comes from OpenTelemetry but is no request with traces. */
export function otherTelemetry(record: unknown): string | undefined {
  const { resourceLogs, resourceMetrics, resource_spans: snakeCase, context } = fieldsOf(record);
  if (resourceLogs) return "These are OpenTelemetry logs. Stemma reads only traces, so export those instead.";
  if (resourceMetrics) return "These are OpenTelemetry metrics. Stemma reads only traces, so export those instead.";
  if (snakeCase) return "These OpenTelemetry traces have keys such as resource_spans. OTLP JSON needs resourceSpans.";
  if (fieldsOf(context).trace_id && fieldsOf(context).span_id)
    return "These are OpenTelemetry spans as a console exporter prints them. Export them as OTLP JSON instead.";
  return undefined;
}
