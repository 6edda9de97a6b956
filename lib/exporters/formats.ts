/** What a lineage can be exported as. A `drawn` format shows a view of the graph; the others hold everything. */
export const EXPORT_FORMATS = {
  svg: { label: "SVG", extension: "svg", mediaType: "image/svg+xml", drawn: true },
  png: { label: "PNG", extension: "png", mediaType: "image/png", drawn: true },
  mermaid: { label: "Mermaid", extension: "mmd", mediaType: "text/plain", drawn: true },
  "prov-json": { label: "W3C PROV-JSON", extension: "json", mediaType: "application/json", drawn: false },
  ndjson: { label: "The log, as NDJSON", extension: "ndjson", mediaType: "application/x-ndjson", drawn: false },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];

/** A name for the file that any system accepts, and that needs no quoting in a header. */
export function exportFileName(lineageName: string, format: ExportFormat): string {
  const words = lineageName
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g);
  return `${words?.join("-").slice(0, 60) ?? "lineage"}.${EXPORT_FORMATS[format].extension}`;
}
