import { isFields } from "./messages";

const BASE64_FORM = /^=\?base64\?(.*)\?=$/;

function encodeHeader(text: string): string {
  const isPlain = /^[!-~]([\t -~]*[!-~])?$/.test(text) && !BASE64_FORM.test(text);
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

export function decodeHeader(value: string): string {
  const encoded = BASE64_FORM.exec(value)?.[1];
  return encoded === undefined ? value : Buffer.from(encoded, "base64").toString();
}

/**
 * A stateless call over HTTP must repeat in headers the arguments that its tool marks with `x-mcp-header`. The SDK does
 * that in its client, above the transport.
 */
export function paramHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isFields(schema)) return {};
  const { properties, "x-mcp-header": name } = schema;
  if (typeof name === "string" && ["string", "number", "boolean"].includes(typeof value))
    return { [`Mcp-Param-${name}`]: encodeHeader(String(value)) };
  if (!isFields(properties) || !isFields(value)) return {};
  return Object.assign({}, ...Object.entries(properties).map(([key, inner]) => paramHeaders(inner, value[key])));
}
