// Only the server imports this, since files hold JSON.
import protobuf, { type IField, type Type } from "protobufjs/light.js";

const one = (id: number, type: string): IField => ({ id, type });
const many = (id: number, type: string): IField => ({ id, type, rule: "repeated" });

/** The fields of OTLP's messages that are read or answered with. The decoder passes over the others. */
const MESSAGES: Record<string, Record<string, IField>> = {
  Request: { resourceSpans: many(1, "ResourceSpans") },
  ResourceSpans: { resource: one(1, "Resource"), scopeSpans: many(2, "ScopeSpans") },
  Resource: { attributes: many(1, "KeyValue") },
  ScopeSpans: { spans: many(2, "Span") },
  Span: {
    traceId: one(1, "bytes"),
    spanId: one(2, "bytes"),
    parentSpanId: one(4, "bytes"),
    name: one(5, "string"),
    startTimeUnixNano: one(7, "fixed64"),
    endTimeUnixNano: one(8, "fixed64"),
    attributes: many(9, "KeyValue"),
    status: one(15, "SpanStatus"),
  },
  SpanStatus: { message: one(2, "string"), code: one(3, "int32") },
  KeyValue: { key: one(1, "string"), value: one(2, "AnyValue") },
  AnyValue: {
    stringValue: one(1, "string"),
    boolValue: one(2, "bool"),
    intValue: one(3, "int64"),
    doubleValue: one(4, "double"),
    arrayValue: one(5, "ArrayValue"),
    kvlistValue: one(6, "KeyValueList"),
  },
  ArrayValue: { values: many(1, "AnyValue") },
  KeyValueList: { values: many(1, "KeyValue") },
  Response: { partialSuccess: one(1, "PartialSuccess") },
  PartialSuccess: { rejectedSpans: one(1, "int64"), errorMessage: one(2, "string") },
  Status: { message: one(2, "string") },
};

// As proto2, a value of 0 or false is kept, and one text that is not UTF-8 does not cost the whole request.
const root = protobuf.Root.fromJSON({
  nested: Object.fromEntries(Object.entries(MESSAGES).map(([name, fields]) => [name, { edition: "proto2", fields }])),
});

const typeOf = (name: string): Type => root.lookupType(name);

/** An export request in the shape of its JSON. It throws if the bytes are not one. */
export function decodeRequest(bytes: Uint8Array): unknown {
  const request = typeOf("Request");
  return request.toObject(request.decode(bytes), { longs: String, bytes: String });
}

export function encodeAnswer(name: "Response" | "Status", answer: object): Uint8Array<ArrayBuffer> {
  const type = typeOf(name);
  return new Uint8Array(type.encode(type.fromObject(answer)).finish());
}
