// What an adapter leaves in a lineage and in a thread, by which an import of that thread's history knows them.
import { keyOf } from "../contract/digest";

/** How every refusal that a model reads begins. */
export const REFUSAL_PREFIX = "Stemma: ";

/** In the metadata of a tool message whose call Stemma has on record already. */
export const ON_RECORD = { stemma: "on-record" } as const;

export const THREAD_LABEL = "thread";

/** Unrelated programs all call their thread "1", so the id of its first message is part of what it is known by. */
export function threadLabelOf(threadId: string, opening: string | undefined): string {
  return keyOf(threadId, opening ?? null).slice(0, 16);
}
