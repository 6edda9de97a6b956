// Generates LangGraph histories, most of which is tool output.
import { randomUUID } from "node:crypto";
import { writeLines } from "./lines";

const OUTPUT =
  'export const net = (lines) => lines.reduce((sum, line) => sum + line.price, 0); // "gross" → net\n'.repeat(26);

export function writeHistory(folder: string, megabytes: number): void {
  writeLines(folder, megabytes, langGraphHistory);
}

/** Forty calls, one in four of which changes something. Each checkpoint repeats the messages before it. */
function langGraphHistory(): unknown[] {
  const thread = randomUUID();
  const messages: object[] = [{ type: "human", id: randomUUID(), content: "Fix the totals" }];
  for (let call = 0; call < 40; call++) {
    const [id, name] = [randomUUID(), call % 4 ? "read_file" : "write_file"];
    messages.push({ type: "ai", id: randomUUID(), content: "", tool_calls: [{ id, name, args: { page: call } }] });
    messages.push({ type: "tool", id: randomUUID(), tool_call_id: id, name, content: OUTPUT });
  }
  const addresses = messages.map(() => ({ thread_id: thread, checkpoint_id: randomUUID() }));
  return addresses.map((checkpoint, at) => ({
    values: { messages: messages.slice(0, at + 1) },
    created_at: new Date(Date.UTC(2026, 0, 1) + at * 1000).toISOString(),
    checkpoint,
    parent_checkpoint: addresses[at - 1],
  }));
}
