import { checkHealth, healthSchema } from "@/lib/service/health";
import { endpoint } from "../frame/endpoint";
import { metricsResponse } from "../frame/metrics";

export const systemEndpoints = [
  endpoint({
    method: "GET",
    path: "/health",
    summary: "Check that the server and its database work",
    access: "public",
    answers: { 200: healthSchema },
    handle: async () => ({ status: 200, body: await checkHealth() }),
  }),
  endpoint({
    method: "GET",
    path: "/metrics",
    summary: "This server's metrics, for Prometheus",
    access: "viewer",
    storeWide: true,
    answers: { 200: "text/plain" },
    handle: metricsResponse,
  }),
];
