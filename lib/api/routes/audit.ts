import { logImportSchema } from "@/lib/contract/schema/audit";
import { exportWholeLog, importLog } from "@/lib/service/audit/transfer";
import { endpoint } from "../frame/endpoint";
import { NDJSON, ndjsonResponse } from "../frame/ndjson";

const LOG_BYTES = 2 * 1024 ** 3;

export const auditEndpoints = [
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
