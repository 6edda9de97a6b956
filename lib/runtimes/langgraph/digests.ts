import { createHash } from "node:crypto";
import type { Checkpoint } from "@langchain/langgraph";
import { digest } from "../../contract/digest";
import type { Saver } from "./history";
import type { Config } from "./place";
import { isState } from "./step";

const RUNTIMES_OWN = /^(__|checkpoint_|thread_id$|run_id$)/;

/** Of a graph's state, as its saver would write it. Which tasks come next is no part of it. */
export async function contentDigestOf({ channel_values: values }: Checkpoint, { serde }: Saver): Promise<string> {
  const channels = Object.keys(values).filter(isState).sort();
  const [, bytes] = await serde.dumpsTyped(channels.map((channel) => [channel, values[channel]]));
  return `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
}

/** Of what the app says it is built from, and of the plain values that the run was configured with. */
export function configDigestOf(declared: unknown, { configurable = {} }: Config): string {
  const settings = Object.entries(configurable).filter(
    ([name, value]) => !RUNTIMES_OWN.test(name) && ["string", "number", "boolean"].includes(typeof value),
  );
  return `sha256:${digest([declared ?? null, Object.fromEntries(settings.map(([name, value]) => [name, String(value)]))])}`;
}
