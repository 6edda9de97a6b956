import { collectDefaultMetrics, Counter, Histogram, Registry } from "prom-client";
import { REFUSALS } from "@/lib/contract/refusal";
import type { RequestRecord } from "./api";

// Labels are route patterns and codes, so they hold no user's text and are few.

const SECONDS = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

const registry = new Registry();
collectDefaultMetrics({ register: registry });
// These gauges are named like counters, which Prometheus's own check refuses. Each is the sum of another.
for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);

const durations = new Histogram({
  name: "stemma_request_duration_seconds",
  help: "Time taken to answer API requests.",
  labelNames: ["method", "route", "status"],
  buckets: SECONDS,
  registers: [registry],
});
const refusals = new Counter({
  name: "stemma_refusals_total",
  help: "API requests that were refused, by the problem's code.",
  labelNames: ["code"],
  registers: [registry],
});
// A series that starts at 1 shows no increase, so an alert would miss the first refusal of its kind.
for (const code of Object.keys(REFUSALS)) refusals.inc({ code }, 0);

export function countRequest({ method, route, status, code, seconds }: RequestRecord): void {
  durations.observe({ method, route, status }, seconds);
  if (code) refusals.inc({ code });
}

export async function metricsResponse(): Promise<Response> {
  return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
}
