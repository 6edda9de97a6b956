import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Refusal } from "@/lib/contract/refusal";
import { isFields } from "@/lib/importers/fields";
import { decodeRequest, encodeAnswer } from "@/lib/importers/opentelemetry/protobuf";
import { isTraceRequest, otherTelemetry } from "@/lib/importers/opentelemetry/request";
import { decodeText } from "@/lib/importers/reading/decode";
import { tryParse } from "@/lib/importers/reading/try-parse";
import { receiveSpans } from "@/lib/service/imports/spans";
import { endpoint } from "../frame/endpoint";
import { refusalFor } from "../frame/failure";

const JSON_TYPE = "application/json";
const PROTOBUF = "application/x-protobuf";
const MAX_MIB = 32;
const MAX_BYTES = MAX_MIB * 2 ** 20;
const WARNINGS_SHOWN = 5;

export const otlpEndpoints = [
  endpoint({
    method: "POST",
    path: "/otlp/v1/traces",
    summary: "Record OpenTelemetry GenAI spans, as an OTLP/HTTP receiver",
    description:
      `The body is JSON or protobuf, may be gzipped, and may hold ${MAX_MIB} MiB once it is unpacked. ` +
      "A request can safely be sent again. One that is admitted and then fails is answered with OTLP's `Status`.",
    access: "operator",
    storeWide: true,
    rawBody: [JSON_TYPE, PROTOBUF],
    maxBodyBytes: MAX_BYTES,
    answers: { 200: [JSON_TYPE, PROTOBUF] },
    async handle({ caller, request }) {
      const isProtobuf = request.headers.get("content-type")?.toLowerCase().startsWith(PROTOBUF);
      const answer = (name: "Response" | "Status", body: object, status: number, headers: object): Response =>
        new Response(isProtobuf ? encodeAnswer(name, body) : JSON.stringify(body), {
          status,
          headers: { "content-type": isProtobuf ? PROTOBUF : JSON_TYPE, ...headers },
        });
      try {
        const bytes = await unpackedBody(request);
        const { rejected, skipped, warnings } = await receiveSpans(
          caller,
          (isProtobuf ? fromProtobuf : fromJson)(bytes),
        );
        const errorMessage = warnings.slice(0, WARNINGS_SHOWN).join(" ");
        const body = errorMessage ? { partialSuccess: { rejectedSpans: String(rejected), errorMessage } } : {};
        // Exporters log a partial success as a fault, and a span that is not GenAI is none.
        return answer("Response", body, 200, { "stemma-skipped-spans": String(skipped) });
      } catch (error) {
        const { status, code, message } = refusalFor(error, "POST /otlp/v1/traces");
        return answer("Status", { message }, status, code === "unavailable" ? { "retry-after": "1" } : {});
      }
    },
  }),
];

async function unpackedBody(request: Request): Promise<Uint8Array> {
  const bytes = new Uint8Array(await request.arrayBuffer());
  const encoding = request.headers.get("content-encoding")?.toLowerCase() || "identity";
  if (encoding === "identity") return bytes;
  if (encoding !== "gzip")
    throw new Refusal("invalid-request", "The body's Content-Encoding is not read. Use gzip, or no compression.");
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_BYTES }).catch(({ code }: NodeJS.ErrnoException) => {
    throw code === "ERR_BUFFER_TOO_LARGE"
      ? new Refusal("too-large", `Unpacked, the body is over the limit of ${MAX_MIB} MiB. Send smaller batches.`)
      : new Refusal("invalid-request", "The body is not valid gzip, or is cut off.");
  });
}

function fromProtobuf(bytes: Uint8Array): unknown {
  try {
    return decodeRequest(bytes);
  } catch {
    throw new Refusal("invalid-request", "The body is not an OTLP ExportTraceServiceRequest in protobuf.");
  }
}

function fromJson(bytes: Uint8Array): unknown {
  const request = tryParse(decodeText(bytes));
  // An exporter leaves out a list that is empty.
  if (isTraceRequest(request) || (isFields(request) && Object.keys(request).length === 0)) return request;
  const expected = `Send one JSON object with resourceSpans, or protobuf as ${PROTOBUF}.`;
  throw new Refusal("invalid-request", otherTelemetry(request) ?? `The body is not an OTLP request. ${expected}`);
}
