import { erasureRequestSchema, erasureSchema, logImportSchema, verificationSchema } from "@/lib/contract/schema/audit";
import { endpoint, type Endpoint } from "@/lib/http/endpoint";
import { NDJSON, ndjsonResponse } from "@/lib/http/ndjson";
import { eraseData } from "@/lib/service/audit/erase";
import { exportWholeLog, importLog } from "@/lib/service/audit/transfer";
import { verifyLineage } from "@/lib/service/audit/verify";

const LOG_BYTES = 2 * 1024 ** 3;

export const auditEndpoints: Endpoint[] = [
  endpoint({
    method: "GET",
    path: "/lineages/{id}/verification",
    summary: "Check its whole hash chain now",
    access: "signed-in",
    answers: { 200: verificationSchema },
    handle: async ({ caller, params }) => ({ status: 200, body: await verifyLineage(caller, params.id) }),
  }),
  endpoint({
    method: "POST",
    path: "/lineages/{id}/erasures",
    summary: "Erase the text of some of its events, or of all, for good",
    access: "admin",
    body: erasureRequestSchema,
    answers: { 200: erasureSchema },
    handle: async ({ caller, params, body }) => ({ status: 200, body: await eraseData(caller, params.id, body) }),
  }),
  endpoint({
    method: "GET",
    path: "/log",
    summary: "Export every lineage's events",
    access: "admin",
    storeWide: true,
    answers: { 200: NDJSON },
    handle: async ({ caller }) => ndjsonResponse(await exportWholeLog(caller)),
  }),
  endpoint({
    method: "POST",
    path: "/log",
    summary: "Import exported events, verified and with the same hashes",
    access: "admin",
    storeWide: true,
    rawBody: [NDJSON],
    maxBodyBytes: LOG_BYTES,
    answers: { 200: logImportSchema },
    handle: async ({ caller, request }) => ({
      status: 200,
      body: await importLog(caller, request.body ?? new Blob([]).stream()),
    }),
  }),
];
