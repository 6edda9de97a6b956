import { collectDefaultMetrics, Counter, Histogram, Registry } from "prom-client";
import { processWide } from "../process-wide";
import type { RequestRecord } from "./api";

const SECONDS = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

export interface Metrics {
  count(request: RequestRecord): void;
  /** Everything counted so far, in Prometheus's text format. */
  response(): Promise<Response>;
}

function createMetrics(): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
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

  return {
    count({ method, route, status, code, seconds }) {
      durations.observe({ method, route, status }, seconds);
      if (code) refusals.inc({ code });
    },
    response: async () => new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } }),
  };
}

/** This process's metrics. Labels are route patterns and codes, so they hold no user's text and are few. */
export function metrics(): Metrics {
  return processWide("metrics", createMetrics);
}
