// Generates Codex rollouts, most of which is tool output.
import { randomUUID } from "node:crypto";
import { writeLines } from "./lines";

const SOURCE = 'export const total = (lines) => lines.reduce((sum, line) => sum + line.price, 0); // "gross" → net\n';
const OUTPUT = SOURCE.repeat(50);

let clock = Date.UTC(2026, 0, 1);
const now = (): string => new Date((clock += 1000)).toISOString();

export function writeHistory(folder: string, megabytes: number): void {
  writeLines(folder, megabytes, codexRollout);
}

/** Sixty turns, each of three reads and a build. Every second turn is in code mode. */
function codexRollout(): unknown[] {
  const records: unknown[] = [];
  const add = (type: string, payload: object): void =>
    void records.push({ timestamp: now(), ordinal: records.length, type, payload });
  add("session_meta", { id: randomUUID(), cwd: "/srv/shop" });
  for (let turn = 0; turn < 60; turn++) {
    add("event_msg", { type: "task_started", turn_id: randomUUID() });
    add("event_msg", { type: "user_message", message: `Fix the total on page ${turn}` });
    for (const cmd of ["cat total.js", "rg total", "git diff", `make page-${turn}`]) {
      const id = randomUUID();
      const call =
        turn % 2
          ? { type: "custom_tool_call", name: "exec", input: `text(await tools.exec_command({ cmd: "${cmd}" }))` }
          : { type: "function_call", name: "exec_command", arguments: JSON.stringify({ cmd }) };
      const item = { type: "CommandExecution", command: ["bash", "-lc", cmd], aggregated_output: OUTPUT, exit_code: 0 };
      const status = turn % 2 ? "Script completed" : "Exit code: 0";
      add("response_item", { type: "reasoning", encrypted_content: id.repeat(50) });
      add("response_item", { ...call, call_id: id });
      add("event_msg", { type: "item_completed", item: { ...item, id: turn % 2 ? `exec-${id}` : id } });
      add("response_item", { type: `${call.type}_output`, call_id: id, output: `${status}\nOutput:\n${OUTPUT}` });
    }
    add("event_msg", { type: "task_complete" });
  }
  return records;
}
