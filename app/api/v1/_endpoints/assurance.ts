import { analyse } from "@/lib/contract/analyser/analyse";
import { analysisSchema, transitionSchema } from "@/lib/contract/analyser/schema";
import { endpoint, type Endpoint } from "@/lib/http/endpoint";

export const assuranceEndpoints: Endpoint[] = [
  endpoint({
    method: "POST",
    path: "/analyse",
    summary: "Audit a transition from its document alone",
    access: "viewer",
    body: transitionSchema,
    answers: { 200: analysisSchema },
    handle: ({ body }) => ({ status: 200, body: analyse(body) }),
  }),
];
