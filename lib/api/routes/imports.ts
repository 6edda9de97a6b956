import { batchAnswerSchema, batchSchema } from "@/lib/contract/recording/observations";
import { receiptQuerySchema, receiptsSchema } from "@/lib/importers/receipts";
import { recordObservations } from "@/lib/service/imports/observations";
import { keepReceipts, readReceipts } from "@/lib/service/imports/receipts";
import { endpoint } from "../frame/endpoint";

export const importsEndpoints = [
  endpoint({
    method: "POST",
    path: "/imports/observations",
    summary: "Record what a history says has happened",
    description:
      "Observations are recorded in order, and each only once, so a batch can safely be sent again. " +
      "Their texts are cut short, and keys and tokens in them are masked.",
    access: "operator",
    storeWide: true,
    body: batchSchema,
    answers: { 200: batchAnswerSchema },
    handle: async ({ caller, body }) => ({ status: 200, body: await recordObservations(caller, body.observations) }),
  }),
  endpoint({
    method: "POST",
    path: "/imports/receipts",
    summary: "Note which revisions of files have been imported",
    access: "operator",
    storeWide: true,
    body: receiptsSchema,
    answers: { 204: null },
    async handle({ caller, body }) {
      await keepReceipts(caller, body.receipts);
      return { status: 204 };
    },
  }),
  endpoint({
    method: "POST",
    path: "/imports/receipts/query",
    summary: "Find the receipts of files that have been imported",
    access: "operator",
    storeWide: true,
    body: receiptQuerySchema,
    answers: { 200: receiptsSchema },
    handle: async ({ caller, body }) => ({ status: 200, body: { receipts: await readReceipts(caller, body.files) } }),
  }),
];
