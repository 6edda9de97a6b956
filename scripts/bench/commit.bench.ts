import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { environmentWith, STEMMA } from "../../e2e/support/command";
import { atMostTimes, type Result, type Server, sideBySide, startServer } from "./harness";

const SUBAGENTS = 20;
const COMMIT = ["commit", "--quiet", "--allow-empty", "--message", "Round totals"];

export default async function measure(): Promise<Result[]> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-bench-")));
  const server = await startServer();
  try {
    return await measureIn(home, server);
  } finally {
    await server.stop();
    rmSync(home, { recursive: true });
  }
}

/** A session of Claude Code. Its subagents have returned, but for the first if that one `commits`. */
function writeSession(home: string, cwd: string, commits: boolean): string {
  const session = randomUUID();
  const folder = join(home, "projects", "shop", session, "subagents");
  mkdirSync(folder, { recursive: true });
  for (let number = 0; number < SUBAGENTS; number++)
    writeFileSync(join(folder, `agent-a${number}.meta.json`), JSON.stringify({ finished: !commits || number > 0 }));
  const call = { type: "tool_use", id: "commit", name: "Bash", input: { command: `git ${COMMIT.join(" ")}` } };
  const record = { type: "assistant", cwd, message: { content: [call] } };
  writeFileSync(join(folder, "agent-a0.jsonl"), `${JSON.stringify(record)}\n`);
  return session;
}

async function measureIn(home: string, server: Server): Promise<Result[]> {
  const env = environmentWith({ ...server.env, HOME: home, CLAUDE_CONFIG_DIR: home, CODEX_THREAD_ID: "" });
  function run(cwd: string, [program = "", ...args]: string[], session = ""): void {
    const options = { cwd, env: { ...env, CLAUDE_CODE_SESSION_ID: session }, encoding: "utf8" } as const;
    const { status, stderr } = spawnSync(program, args, options);
    if (status !== 0 || stderr) throw new Error(`${program} failed. ${stderr}`);
  }
  const [plain, connected] = [join(home, "plain"), join(home, "connected")];
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Shop desk\nemail = desk@example.com\n");
  for (const folder of [plain, connected]) run(home, ["git", "init", "--quiet", "--initial-branch=main", folder]);
  run(connected, [process.execPath, STEMMA, "connect", "git"]);
  const [alone, delegating] = [writeSession(home, connected, false), writeSession(home, connected, true)];

  const times = await sideBySide({
    bare: () => run(home, [process.execPath, "-e", "0"]),
    plain: () => run(plain, ["git", ...COMMIT]),
    session: () => run(connected, ["git", ...COMMIT], alone),
    subagent: () => run(connected, ["git", ...COMMIT], delegating),
  });
  for (const id of [alone, `${delegating}@a0`]) await server.api.get(`/incarnations/${id}`);
  const row = (what: string, time: number): Result =>
    atMostTimes(2, { what, value: time - times.plain, against: "bare Node", baseline: times.bare });
  return [
    row("what git's hooks add to an agent's commit", times.session),
    row("the same, while a subagent of Claude Code is at work", times.subagent),
  ];
}
