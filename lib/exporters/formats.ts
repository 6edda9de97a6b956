/** What a lineage can be exported as. */
export const EXPORT_FORMATS = {
  svg: { label: "SVG", extension: "svg", mediaType: "image/svg+xml" },
  png: { label: "PNG", extension: "png", mediaType: "image/png" },
  mermaid: { label: "Mermaid", extension: "mmd", mediaType: "text/plain" },
  "prov-json": { label: "W3C PROV-JSON", extension: "json", mediaType: "application/json" },
  ndjson: { label: "The log, as NDJSON", extension: "ndjson", mediaType: "application/x-ndjson" },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];

/** A name for the file that any system accepts, and that needs no quoting in a header. */
export function exportFileName(lineageName: string, format: ExportFormat): string {
  const words = lineageName.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z0-9]+/g);
  return `${words?.join("-").slice(0, 60) ?? "lineage"}.${EXPORT_FORMATS[format].extension}`;
}
