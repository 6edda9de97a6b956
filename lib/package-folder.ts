import { processWide } from "@/lib/process-wide";

/** Where this Stemma is installed. The server sets it, since the pages are bundled and cannot tell. */
export const installed = processWide<{ folder?: string }>("package", () => ({}));
