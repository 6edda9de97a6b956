// Generates Gemini CLI chats: about 3 kB a record, most of it tool output, and one call in five changes something.
// As in real ones, a reply is written again as its calls go on, and each result is written twice.
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TURNS_PER_CHAT = 30;
const OUTPUT = 'export const tax = (order: Order): number => order.net * order.rate; // "net" → gross\n'.repeat(100);
const REPLY = { model: "model", thoughts: [], tokens: { input: 40_000, output: 200, total: 40_200 } };

export function writeHistory(folder: string, megabytes: number): void {
  const chats = join(folder, "shop", "chats");
  mkdirSync(chats, { recursive: true });
  for (let bytes = 0, day = 0; bytes < megabytes * 1e6; day++) {
    const id = randomUUID();
    const text = chat(id, Date.UTC(2026, 0, 1 + day));
    writeFileSync(join(chats, `session-${day}-${id.slice(0, 8)}.jsonl`), text);
    bytes += Buffer.byteLength(text);
  }
}

function chat(sessionId: string, start: number): string {
  const records: object[] = [{ sessionId, projectHash: "0".repeat(64), startTime: new Date(start), kind: "main" }];
  const add = (type: string, content: unknown, fields: object = {}): object => {
    const message = { id: randomUUID(), timestamp: new Date(start + records.length * 1000), type, content, ...fields };
    records.push(message, { $set: { lastUpdated: message.timestamp } });
    return message;
  };
  const call = (name: string, args: object, output: string): void => {
    const [reply, id] = [add("gemini", "", REPLY), `${name}_${start}_${records.length}`];
    const result = [{ functionResponse: { id, name, response: { output } } }];
    records.push({ ...reply, toolCalls: [{ id, name, args, status: "scheduled" }] });
    records.push({ ...reply, toolCalls: [{ id, name, args, status: "success", result }] });
    add("user", result);
  };
  const run = (command: string): void =>
    call("run_shell_command", { command }, `Output: ${OUTPUT}\nProcess Group PGID: 41`);
  add("user", [{ text: "<session_context>\n- **Workspace Directories:**\n  - /srv/shop\n</session_context>" }]);
  for (let turn = 1; turn <= TURNS_PER_CHAT; turn++) {
    const path = `src/part-${turn}.ts`;
    add("user", [{ text: `Tidy ${path}, and run its tests.` }]);
    for (const read of [path, "src/index.ts", "src/orders.ts"]) call("read_file", { file_path: read }, OUTPUT);
    run("grep -rn tax src");
    if (turn % 2) call("write_file", { file_path: path, content: OUTPUT }, `Successfully overwrote file: ${path}.`);
    else run(`npm test -- ${path}`);
    add("gemini", "It is tidy, and the tests pass.", REPLY);
    if (turn % 20 === 0) add("user", [{ text: `<state_snapshot>${turn} ${OUTPUT}</state_snapshot>` }]);
  }
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}
