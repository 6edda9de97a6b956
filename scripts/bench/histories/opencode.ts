// Generates OpenCode's database: about 3 kB a row, most of it tool output, and one call in five changes something.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";

const TURNS_PER_SESSION = 30;
const CWD = "/srv/shop";
const OUTPUT = 'export const total = (lines: Line[]) => sum(lines, "price"); // gross → net\n'.repeat(180);
const TOKENS = { input: 4, output: 200, reasoning: 0, cache: { read: 40_000, write: 0 } };
const TABLES = `
  CREATE TABLE session (id TEXT PRIMARY KEY, project_id, parent_id, directory, title, time_created, time_updated);
  CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, data TEXT);
  CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, data TEXT);
  CREATE INDEX message_session ON message (session_id, time_created, id);
  CREATE INDEX part_message ON part (message_id, id);`;

export function writeHistory(folder: string, megabytes: number): void {
  mkdirSync(folder, { recursive: true });
  const database = new Sqlite(join(folder, "opencode.db"));
  database.exec(TABLES);
  const sessions = database.prepare("INSERT INTO session VALUES (?, 'shop', NULL, ?, ?, ?, ?)");
  const messages = database.prepare("INSERT INTO message VALUES (?, ?, ?, ?)");
  const parts = database.prepare("INSERT INTO part VALUES (?, ?, ?, ?)");
  let serial = 0;
  let session = "";
  const nextId = (prefix: string): string => `${prefix}_${String(++serial).padStart(26, "0")}`;
  const now = (): number => Date.UTC(2026, 0, 1) + serial * 1000;
  const size = (): number =>
    Number(database.pragma("page_count", { simple: true })) * Number(database.pragma("page_size", { simple: true }));

  function add(info: object, ...contents: object[]): void {
    const id = nextId("msg");
    messages.run(id, session, now(), JSON.stringify({ ...info, time: { created: now(), completed: now() + 500 } }));
    for (const part of contents) parts.run(nextId("prt"), id, session, JSON.stringify(part));
  }

  function call(tool: string, input: object, output: string): void {
    const state = { status: "completed", input, output, metadata: { exit: 0 }, time: { start: now(), end: now() } };
    add(
      { role: "assistant", agent: "build", path: { cwd: CWD, root: CWD }, tokens: TOKENS, finish: "tool-calls" },
      { type: "step-start" },
      { type: "tool", tool, callID: nextId("call"), state },
      { type: "step-finish", reason: "tool-calls", tokens: TOKENS },
    );
  }

  function turn(number: number): void {
    const filePath = `${CWD}/src/part-${number}.ts`;
    add({ role: "user" }, { type: "text", text: `Tidy part ${number} of the basket` });
    for (let read = 0; read < 7; read++) call("read", { filePath }, OUTPUT);
    call("bash", { command: "git diff" }, OUTPUT);
    call("edit", { filePath, oldString: "gross", newString: "net" }, "Edit applied successfully.");
    call("bash", { command: "npm test" }, OUTPUT);
    if (number % 5 === 0) {
      const status = number % 10 === 0 ? "pending" : "completed";
      call("todowrite", { todos: [{ content: "Tidy the next five parts", status }] }, "1 todo");
    }
    add({ role: "assistant", finish: "stop", summary: number === 17 }, { type: "text", text: "That part is tidy." });
  }

  database.transaction(() => {
    while (size() < megabytes * 1e6) {
      session = nextId("ses");
      const created = now();
      for (let number = 0; number < TURNS_PER_SESSION; number++) turn(number);
      sessions.run(session, CWD, `Tidy the basket ${serial}`, created, now());
    }
  })();
  database.pragma("journal_mode = WAL");
  database.close();
}
