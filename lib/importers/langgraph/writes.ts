import type { Checkpoint } from "./checkpoint";
import type { ConversationReader } from "./conversation";
import { inOrder } from "./threads";

/**
 * Plays what each checkpoint's tasks wrote. That gives the messages of a delta channel, which only some checkpoints
 * hold, and the results of tasks that finished in a step that did not.
 */
export function applyWrites(checkpoints: Checkpoint[], conversations: ConversationReader): void {
  const byId = new Map(checkpoints.map((checkpoint) => [checkpoint.id, checkpoint]));
  const parents = new Set(checkpoints.map(({ parent }) => parent));
  for (const checkpoint of inOrder(checkpoints, () => undefined)) {
    const { updates, id } = checkpoint;
    const parent = byId.get(checkpoint.parent ?? "");
    if (updates !== undefined && parent) {
      // New input discards the writes of a step that was interrupted. The count of updates shows that.
      const written = updates > (parent.updates ?? 0) ? parent.written : [];
      Object.assign(checkpoint, conversations.read(written, parent));
      if (parent.lacksOpening) checkpoint.lacksOpening = true;
    }
    if (updates !== undefined && checkpoint.parent && !parent) checkpoint.lacksOpening = true;
    if (checkpoint.lacksOpening) checkpoint.opening = undefined;
    if (!parents.has(id)) checkpoint.finished = conversations.read(checkpoint.written, checkpoint).answers;
  }
}
