import { keyOf } from "../contract/digest";
import { LIMITS } from "../contract/limits";
import type { GuardedCall } from "./guard-types";

const DIGEST_LENGTH = 32;

/** How every key that is made for a tool's calls begins. */
export const keyPrefix = (tool: string): string => `${tool.slice(0, 100)}:`;

export function paramsOf({ effect, input }: GuardedCall): unknown {
  return "params" in effect ? effect.params : input;
}

/** The key that a call has if its action may happen only once, and the one that it has if it is repeatable. */
export function keysOf(call: GuardedCall): { once: string; repeatable: string } {
  const { action, target, key } = call.effect;
  const once = key ?? keyPrefix(call.tool) + keyOf(action, target, paramsOf(call) ?? null);
  const readable = [...once].slice(0, LIMITS.shortText / 2 - DIGEST_LENGTH).join("");
  return { once, repeatable: `${readable}#${keyOf(once, occasionOf(call, once))}` };
}

/** Equal calls are counted apart from the others, so it does not matter in which order parallel ones arrive. */
function occasionOf({ callId, task }: GuardedCall, key: string): unknown {
  if (callId) return callId;
  if (!task) return crypto.randomUUID();
  const position = (task.calls.get(key) ?? 0) + 1;
  task.calls.set(key, position);
  return [task.id, position];
}
