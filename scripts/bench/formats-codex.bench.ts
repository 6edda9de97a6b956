import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atMostTimes, type Result, timed, under } from "./harness";
import { importTwice, splitAndParse } from "./import.bench";

const MEGABYTES = Number(process.env.BENCH_IMPORT_MB ?? 500);
const SOURCE = 'export const total = (lines) => lines.reduce((sum, line) => sum + line.price, 0); // "gross" → net\n';
const OUTPUT = SOURCE.repeat(50);

let clock = Date.UTC(2026, 0, 1);
const now = (): string => new Date((clock += 1000)).toISOString();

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

/** Forty calls, one in four of which changes something. Each checkpoint repeats the messages before it. */
function langGraphHistory(): unknown[] {
  const thread = randomUUID();
  const messages: object[] = [{ type: "human", id: randomUUID(), content: "Fix the totals" }];
  for (let call = 0; call < 40; call++) {
    const [id, name] = [randomUUID(), call % 4 ? "read_file" : "write_file"];
    messages.push({ type: "ai", id: randomUUID(), content: "", tool_calls: [{ id, name, args: { page: call } }] });
    messages.push({ type: "tool", id: randomUUID(), tool_call_id: id, name, content: OUTPUT.slice(0, 2500) });
  }
  const addresses = messages.map(() => ({ thread_id: thread, checkpoint_id: randomUUID() }));
  return addresses.map((checkpoint, at) => ({
    values: { messages: messages.slice(0, at + 1) },
    created_at: now(),
    checkpoint,
    parent_checkpoint: addresses[at - 1],
  }));
}

export default async function formats(): Promise<Result[]> {
  return [...(await measure("Codex", codexRollout)), ...(await measure("LangGraph", langGraphHistory))];
}

async function measure(title: string, history: () => unknown[]): Promise<Result[]> {
  const folder = mkdtempSync(join(tmpdir(), "stemma-histories-"));
  try {
    for (let written = 0; written < MEGABYTES * 1e6;) {
      const text = history()
        .map((record) => `${JSON.stringify(record)}\n`)
        .join("");
      writeFileSync(join(folder, `${written}.jsonl`), text);
      written += Buffer.byteLength(text);
    }
    const baseline = await timed(() => splitAndParse(folder));
    const [{ time, commandMemory }] = await importTwice(folder);
    const what = `importing ${MEGABYTES.toLocaleString("en-GB")} MB of ${title}`;
    return [
      atMostTimes(5, { what, value: time, against: "splitting and JSON.parse", baseline }),
      under(500, { what: `${what}: the command's memory`, value: commandMemory, unit: "MB" }),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
