import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Script } from "../../lib/importers/claude-code/testing/script";
import { Repository } from "../../lib/importers/git/testing/repository";
import { jsonl } from "../../lib/importers/testing/read";
import { atMostTimes, type Result, sideBySide, startServer } from "./harness";

const SUBJECT = "Round totals";

export default async function measure(): Promise<Result[]> {
  const home = mkdtempSync(join(tmpdir(), "stemma-bench-commit-"));
  const server = await startServer();
  try {
    const [plain, connected] = [new Repository(home, "plain"), new Repository(home, "connected")];
    // What Node is told here changes how long it takes to start, with or without a hook to run.
    const forNode = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("NODE_")));
    for (const { env } of [plain, connected]) Object.assign(env, server.env, forNode);
    await server.stemma(["connect", "git"], { cwd: connected.folder, env: { HOME: home } });

    // Each session has 20 subagents. All have returned, but for the one that commits.
    const [alone, delegating] = [new Script(randomUUID()), new Script(randomUUID())];
    const save = (path: string, text: string): string => connected.write(`../.claude/projects/shop/${path}`, text);
    for (const main of [alone, delegating]) {
      for (let number = 0; number < 20; number++) {
        const subagent = main.subagent(`a${number}`).prompt("Round the totals");
        const finished = main === alone || number > 0;
        subagent.common.cwd = connected.folder;
        if (!finished) subagent.call("Bash", { command: `git commit -m '${SUBJECT}'` });
        save(subagent.path, jsonl(subagent.records));
        save(subagent.path.replace(/jsonl$/, "meta.json"), JSON.stringify({ finished }));
      }
    }

    const times = await sideBySide({
      node: () => execFileSync(process.execPath, ["-e", "0"], { env: plain.env }),
      plain: () => plain.commit(SUBJECT),
      session: () => connected.commit(SUBJECT, { CLAUDE_CODE_SESSION_ID: alone.id }),
      subagent: () => connected.commit(SUBJECT, { CLAUDE_CODE_SESSION_ID: delegating.id }),
    });
    for (const id of [alone.id, `${delegating.id}@a0`]) await server.api.get(`/incarnations/${id}`);
    const row = (what: string, time: number): Result =>
      atMostTimes(2, { what, value: time - times.plain, against: "bare Node", baseline: times.node });
    return [
      row("what git's hooks add to an agent's commit", times.session),
      row("the same while a subagent of Claude Code is at work", times.subagent),
    ];
  } finally {
    await server.stop();
    rmSync(home, { recursive: true });
  }
}
