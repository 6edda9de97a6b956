import type { AnswerTo } from "../contract/schema/command-answers";
import type { Command } from "../contract/schema/commands";
import type { WriteOptions } from "./options";
import type { Transport } from "./transport";

/** One route takes every command, so its definition cannot say which of its answers each one gets. */
export async function sendCommand<C extends Command>(
  transport: Transport,
  incarnationId: string,
  command: C,
  options?: WriteOptions,
): Promise<AnswerTo<C["type"]>> {
  const input = { ...options, params: { id: incarnationId }, body: command };
  return (await transport.call("POST /incarnations/{id}/commands", input)) as AnswerTo<C["type"]>;
}
