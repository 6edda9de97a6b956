// Generates Claude Code transcripts in the proportions of real ones: about 3 kB a record, most of it tool output, and
// one call that changes something in every ten records.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TURNS_PER_SESSION = 60;
const SOURCE =
  'export function total(lines: Line[]): number {\n  return lines.reduce((sum, l) => sum + l.price, 0); // "gross" → net\n}\n';

type Fields = Record<string, unknown>;

let serial = 0;
const nextId = (): string => (++serial).toString(16).padStart(12, "0");
const nextUuid = (): string =>
  `${(Math.imul(serial, 2654435761) >>> 0).toString(16).padStart(8, "0")}-0000-4000-8000-${nextId()}`;
const source = (length: number): string => SOURCE.repeat(length / SOURCE.length + 1).slice(0, length);

class Transcript {
  readonly lines: string[] = [];
  tip: string | null = null;

  constructor(
    readonly sessionId: string,
    private readonly common: Fields = { isSidechain: false },
  ) {}

  add(type: string, fields: Fields): void {
    const uuid = nextUuid();
    const timestamp = new Date(Date.UTC(2026, 0, 1) + serial * 1000).toISOString();
    const envelope = {
      parentUuid: this.tip,
      ...this.common,
      userType: "external",
      cwd: "/srv/shop",
      version: "2.1.100",
    };
    this.lines.push(
      JSON.stringify({ ...envelope, sessionId: this.sessionId, gitBranch: "main", type, ...fields, uuid, timestamp }),
    );
    this.tip = uuid;
  }

  prompt(content: string, fields: Fields = {}): void {
    this.add("user", { message: { role: "user", content }, ...fields });
  }

  reply(block: Fields): void {
    const usage = { input_tokens: 4, cache_read_input_tokens: 40_000, output_tokens: 200, service_tier: "standard" };
    this.add("assistant", {
      message: { model: "model", id: `msg_${nextId()}`, role: "assistant", content: [block], usage },
    });
  }

  tool(name: string, input: Fields, output: string, toolUseResult: Fields): void {
    const id = `toolu_${nextId()}`;
    this.reply({ type: "tool_use", id, name, input });
    this.add("progress", {
      data: { type: "hook_progress", hookEvent: "PostToolUse", hookName: name },
      parentToolUseID: id,
    });
    this.add("user", {
      message: { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: output }] },
      toolUseResult,
    });
  }

  turn(turn: number): void {
    const path = `/srv/shop/src/part-${turn}.ts`;
    this.prompt(`Change part ${turn} of the checkout, and run its tests`);
    this.reply({ type: "thinking", thinking: source(1500), signature: "A".repeat(1200) });
    for (const length of [4000, 9000])
      this.tool("Read", { file_path: path }, source(length), { file: { content: source(length) } });
    this.tool("Bash", { command: `git status && grep -rn total src/part-${turn}.ts` }, source(1000), {
      stdout: source(1000),
    });
    const edit = { file_path: path, old_string: source(400), new_string: source(500) };
    this.tool("Edit", edit, `The file ${path} has been updated.`, { ...edit, originalFile: source(9000) });
    this.tool("Bash", { command: `npm test -- part-${turn}` }, source(2000), { stdout: source(2000) });
    this.reply({ type: "text", text: source(600) });
    this.add("system", { subtype: "turn_duration", durationMs: 40_000 });
  }
}

/** A session with todos, a subagent and a compaction. Every fifth is also rewound, and every tenth forked. */
function session(index: number): Record<string, string[]> {
  const main = new Transcript(nextUuid());
  const helper = new Transcript(main.sessionId, { isSidechain: true, agentId: `a${nextId()}` });
  const files = { [`${main.sessionId}.jsonl`]: main.lines, [`agent-a${index}.jsonl`]: helper.lines };
  for (let turn = 0; turn < TURNS_PER_SESSION; turn++) {
    const before = main.tip;
    main.turn(turn);
    if (turn % 10 === 0) {
      const todos = [0, 10, 20].map((ahead) => ({
        content: `Finish part ${turn + ahead}`,
        status: ahead ? "pending" : "completed",
      }));
      main.tool("TodoWrite", { todos }, "Todos have been modified.", { newTodos: todos });
    } else if (turn === 5) {
      for (let step = 0; step < 4; step++) helper.turn(step);
      main.tool(
        "Agent",
        { description: "Trace the totals", prompt: "Change part 0 of the checkout, and run its tests" },
        source(2000),
        {},
      );
    } else if (turn === 15 && index % 5 === 0) {
      main.tip = before;
    } else if (turn === 25 && index % 10 === 0) {
      const copy = new Transcript(nextUuid());
      copy.lines.push(...main.lines.map((line) => line.replace(main.sessionId, copy.sessionId)));
      copy.tip = main.tip;
      copy.turn(turn);
      files[`${copy.sessionId}.jsonl`] = copy.lines;
    } else if (turn === 35) {
      main.add("system", { subtype: "compact_boundary", parentUuid: null, logicalParentUuid: main.tip });
      main.prompt(source(8000), { isCompactSummary: true });
    }
  }
  return files;
}

/** Fills `folder` with at least `bytes` of transcripts. */
export function writeHistory(folder: string, megabytes: number): void {
  for (let index = 0, written = 0; written < megabytes * 1e6; index++) {
    const project = join(folder, `project-${index % 10}`);
    mkdirSync(project, { recursive: true });
    for (const [name, lines] of Object.entries(session(index))) {
      const content = Buffer.from(`${lines.join("\n")}\n`);
      writeFileSync(join(project, name), content);
      written += content.length;
    }
  }
}

/** One session that goes on for this long. Gives its id, which is also its file's name. */
export function writeLongSession(folder: string, megabytes: number): string {
  const main = new Transcript(nextUuid());
  for (let turn = 0, counted = 0, size = 0; size < megabytes * 1e6; turn++) {
    main.turn(turn);
    while (counted < main.lines.length) size += main.lines[counted++]?.length ?? 0;
  }
  writeFileSync(join(folder, `${main.sessionId}.jsonl`), `${main.lines.join("\n")}\n`);
  return main.sessionId;
}
