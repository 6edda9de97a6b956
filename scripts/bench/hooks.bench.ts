import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git } from "@/lib/integrations/git/repository";
import { environmentWith, STEMMA } from "../../e2e/support/command";
import { atMostTimes, percentile, type Result, sideBySide, startServer, timed } from "./harness";
import { writeLongSession } from "./histories/claude-code";

const MEGABYTES = 50;
const TURNS = 9;
const FLAGS = ["--background", "--enforce", "--identity", "AGENT.md"];

export default async function measure(): Promise<Result[]> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-bench-")));
  const server = await startServer();
  try {
    return await measureIn(home, environmentWith({ ...server.env, STEMMA_DATA_DIR: home }));
  } finally {
    await server.stop();
    rmSync(home, { recursive: true });
  }
}

async function measureIn(home: string, env: NodeJS.ProcessEnv): Promise<Result[]> {
  const cwd = join(home, "shop");
  git(home, "init", "--quiet", cwd);
  git(cwd, "remote", "add", "origin", "https://github.com/acme/shop");
  writeFileSync(join(cwd, "AGENT.md"), "Round half to even.\n".repeat(100));
  const session = writeLongSession(home, MEGABYTES);
  const transcript = join(home, `${session}.jsonl`);

  function node(args: string[], input = ""): string {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, input, encoding: "utf8" });
    if (status !== 0 || stderr || stdout.includes('"deny"')) throw new Error(`A hook failed. ${stdout}${stderr}`);
    return stdout;
  }
  const hook = (event: string, fields: object = {}): string =>
    node(
      [STEMMA, "hook", "claude-code", ...FLAGS],
      JSON.stringify({ hook_event_name: event, session_id: session, transcript_path: transcript, cwd, ...fields }),
    );
  const call = (command: string, id: string): object => ({
    tool_name: "Bash",
    tool_input: { command },
    tool_use_id: id,
  });
  const pullRequest = (round: number): object => call(`gh pr create --fill --head part-${round}`, `open-${round}`);
  function reply(): void {
    const timestamp = new Date().toISOString();
    appendFileSync(transcript, `${JSON.stringify({ type: "assistant", sessionId: session, timestamp })}\n`);
  }

  hook("SessionStart", { source: "resume" });
  // A call's result follows its permit, whichever way round the cases are taken.
  hook("PreToolUse", pullRequest(-1));
  const { bare, ...hooks } = await sideBySide({
    bare: () => node(["-e", "0"]),
    "an event that is ignored": () => hook("Notification"),
    "a session's start": (round) => hook("SessionStart", { source: "startup", session_id: `new-${round}` }),
    "a compaction": () => (reply(), hook("SessionStart", { source: "compact" })),
    "a local command": (round) => hook("PreToolUse", call("npm test -- --run", `test-${round}`)),
    "opening a pull request": (round) => hook("PreToolUse", pullRequest(round)),
    "that call's result": (round) =>
      hook("PostToolUse", {
        ...pullRequest(round - 1),
        tool_response: { stdout: `https://github.com/acme/shop/pull/${round}` },
      }),
  });

  // Apart from the others, since the import that it starts would slow whatever came next.
  const turns = { bare: [] as number[], hook: [] as number[], import: [] as number[] };
  const imported = async (): Promise<void> => {
    while (readdirSync(join(home, "catching-up")).some((name) => name.startsWith("session-"))) await sleep(10);
  };
  for (let turn = 0; turn < TURNS; turn++) {
    reply();
    turns.bare.push(await timed(() => node(["-e", "0"])));
    turns.hook.push(await timed(() => hook("Stop")));
    turns.import.push(await timed(imported));
  }

  const row = (event: string, value: number, baseline: number): Result =>
    atMostTimes(2, {
      what: `a hook, with ${MEGABYTES} MB of transcript: ${event}`,
      value,
      against: "bare Node",
      baseline,
    });
  const inBackground = `${Math.round(percentile(turns.import, 50)).toLocaleString("en-GB")} ms`;
  return [
    ...Object.entries(hooks).map(([event, value]) => row(event, value, bare)),
    row("the end of a turn", percentile(turns.hook, 50), percentile(turns.bare, 50)),
    {
      what: "the import that this leaves running",
      measured: inBackground,
      against: "",
      ratio: "",
      target: "none",
      met: true,
    },
  ];
}
