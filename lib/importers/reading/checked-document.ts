import type { z } from "zod";
import { LIMITS } from "@/lib/contract/limits";
import { parse } from "@/lib/contract/parse";
import { isRefusal } from "@/lib/contract/refusal";
import { parseDocument, readDocument, type DocumentReading } from "./document";

export type Checked<Value> = { ok: true; value: Value } | { ok: false; message: string };

/** Holds a document that has been read to a schema. A failure's message names the document and the field. */
export function checkDocument<Value>(reading: DocumentReading, schema: z.ZodType<Value>, name: string): Checked<Value> {
  if (!reading.ok) return reading;
  try {
    return { ok: true, value: parse(schema, reading.value, "it") };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { ok: false, message: `${name}: ${error.message}` };
  }
}

export function checkText<Value>(text: string, schema: z.ZodType<Value>, name: string): Checked<Value> {
  return checkDocument(parseDocument(text, name), schema, name);
}

/** A file may hold as much as a request may. */
export function readUpload(file: Blob, name: string): Promise<DocumentReading> {
  return readDocument(file, name, LIMITS.bodyBytes);
}
