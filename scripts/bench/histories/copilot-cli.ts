// Generates Copilot CLI's sessions: about 3 kB an event, most of it tool output, and one call in five changes something.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TURNS_PER_SESSION = 30;
const CWD = "/srv/shop";
const OUTPUT = 'export const total = (lines: Line[]) => sum(lines, "price"); // gross → net\n'.repeat(110);

export function writeHistory(folder: string, megabytes: number): void {
  let serial = 0;
  let lines: string[] = [];
  const idOf = (number: number): string => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;
  const now = (): string => new Date(Date.UTC(2026, 0, 1) + serial * 1000).toISOString();

  function add(type: string, data: object): void {
    const parentId = lines.length > 0 ? idOf(serial) : null;
    lines.push(JSON.stringify({ type, data, id: idOf(++serial), timestamp: now(), parentId }));
  }

  function call(toolName: string, input: object, content: string): void {
    const toolCallId = `call_${serial}`;
    add("assistant.message", { content: "", toolRequests: [{ toolCallId, name: toolName, arguments: input }] });
    add("tool.execution_start", { toolCallId, toolName, arguments: input });
    add("tool.execution_complete", { toolCallId, success: true, result: { content } });
  }

  function turn(number: number): void {
    const path = `${CWD}/src/part-${number}.ts`;
    add("user.message", { content: `Tidy part ${number} of the basket` });
    if (number % 10 === 0)
      call("sql", { query: `INSERT INTO todos (id, title) VALUES ('${number}', 'Tidy')` }, "1 row");
    for (let read = 0; read < 7; read++) call("view", { path }, OUTPUT);
    call("edit", { path, old_str: "gross", new_str: "net" }, `File ${path} updated with changes.`);
    for (const command of ["git diff", "npm test"])
      call("bash", { command }, `${OUTPUT}<shellId: 0 completed with exit code 0>`);
    if (number % 10 === 5) call("sql", { query: "UPDATE todos SET status = 'done'" }, "1 row");
    if (number === 17) add("session.compaction_complete", { success: true, summaryContent: OUTPUT });
  }

  for (let written = 0; written < megabytes * 1e6; lines = []) {
    const sessionId = idOf(++serial);
    add("session.start", { sessionId, startTime: now(), context: { cwd: CWD, branch: "main" } });
    for (let number = 0; number < TURNS_PER_SESSION; number++) turn(number);
    const bytes = Buffer.from(`${lines.join("\n")}\n`);
    mkdirSync(join(folder, sessionId), { recursive: true });
    writeFileSync(join(folder, sessionId, "events.jsonl"), bytes);
    written += bytes.length;
  }
}
