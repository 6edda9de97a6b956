// Generates Pi sessions: about 3 kB a record, most of it tool output, and one call in five changes something.
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TURNS_PER_SESSION = 40;
const OUTPUT = 'export const price = (line: Line): number => line.net * line.count; // "net" → gross\n'.repeat(66);
const USAGE = { input: 4, output: 200, cacheRead: 40_000, cacheWrite: 0, totalTokens: 40_204 };

export function writeHistory(folder: string, megabytes: number): void {
  const project = join(folder, "--srv-shop--");
  mkdirSync(project, { recursive: true });
  for (let bytes = 0, day = 0; bytes < megabytes * 1e6; day++) {
    const [id, start] = [randomUUID(), new Date(Date.UTC(2026, 0, 1 + day))];
    const text = session(id, start);
    writeFileSync(join(project, `${start.toISOString().replace(/[:.]/g, "-")}_${id}.jsonl`), text);
    bytes += Buffer.byteLength(text);
  }
}

function session(id: string, start: Date): string {
  const records: object[] = [{ type: "session", version: 3, id, timestamp: start, cwd: "/srv/shop" }];
  let leaf: string | null = null;
  const add = (type: string, fields: object): void => {
    const [parentId, timestamp] = [leaf, new Date(start.getTime() + records.length * 1000)];
    leaf = records.length.toString(16).padStart(8, "0");
    records.push({ type, id: leaf, parentId, timestamp, ...fields });
  };
  const say = (role: string, text: string, fields: object = {}): void =>
    add("message", { message: { role, content: [{ type: "text", text }], ...fields } });
  const call = (name: string, input: object, output: string): void => {
    const toolCallId = `toolu_${randomUUID()}`;
    const content = [{ type: "toolCall", id: toolCallId, name, arguments: input }];
    add("message", { message: { role: "assistant", content, model: "model", usage: USAGE, stopReason: "toolUse" } });
    say("toolResult", output, { toolCallId, toolName: name, isError: false, durationMs: 20 });
  };
  for (let turn = 1; turn <= TURNS_PER_SESSION; turn++) {
    const path = `src/part-${turn}.ts`;
    say("user", `Tidy ${path}, and run its tests.`);
    for (const read of [path, "src/index.ts", "src/lines.ts"]) call("read", { path: read }, OUTPUT);
    call("bash", { command: "grep -rn price src" }, OUTPUT);
    if (turn % 2) call("write", { path, content: OUTPUT }, `Successfully wrote to ${path}`);
    else call("bash", { command: `npm test -- ${path}` }, OUTPUT);
    say("assistant", "It is tidy, and the tests pass.", { model: "model", usage: USAGE, stopReason: "stop" });
    if (turn % 25 === 0) add("compaction", { summary: OUTPUT, firstKeptEntryId: leaf });
  }
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}
