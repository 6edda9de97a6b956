import { keyOf } from "@/lib/contract/digest";

/** A script's call that is refused leaves no record with its own id. It is known by its script and its target. */
export const scriptCallId = (scriptId: string, target: string): string => keyOf("script", scriptId, target);
