import { expect, test } from "vitest";
import { readResult } from "./results";
import { effectsIn } from "./testing/read";
import { Codex } from "./testing/script";

test.each([
  ["exec command rejected by user", "refused"],
  ["patch rejected: writing outside of the project", "refused"],
  [`exec_command failed for \`${"x".repeat(300)}\`: CreateProcess { message: "Rejected(\\"no\\")" }`, "refused"],
  ["`git push` rejected: blocked by policy", "refused"],
  ["Command blocked by PreToolUse hook: not on Fridays", "refused"],
  ["approval policy is Never; reject command", "refused"],
  ["This action was rejected due to unacceptable risk.", "refused"],
  ['Wall time: 1 seconds\nOutput:\n[{"type":"text","text":"user rejected MCP tool call"}]', "refused"],
  ["aborted", "unknown"],
  ["Wall time: 3.0 seconds\naborted by user", "unknown"],
  ["Exit code: 1\nOutput:\nrejected: the remote has moved on", "failed"],
  ["Exit code: 0\nOutput:\nrejected by user", "succeeded"],
  ["Script completed\nOutput:\nrejected by user", "succeeded"],
  ["apply_patch verification failed: no such file", "failed"],
])("%s is %s", (output, outcome) => {
  expect(readResult(output).outcome).toBe(outcome);
});

test("a command that is repeated before its status is no part of the output", async () => {
  const tool = new Codex(false);
  const echoed = (status, output) =>
    `Command: /bin/zsh -lc 'git commit -F- <<E\nOutput:\n${"why ".repeat(200)}\nE'\nChunk ID: 1\nProcess ${status}\nOutput:\n${output}`;
  tool
    .thread()
    .turn("Go")
    .call("exec_command", { cmd: "git commit" }, echoed("exited with code 1", "nothing to commit"))
    .call("exec_command", { cmd: "git commit -a" }, echoed("running with session ID 7", ""))
    .call("write_stdin", { session_id: 7, chars: "" }, echoed("exited with code 0", "[main 77aa001] Slow"));
  expect(await effectsIn(tool.files)).toMatchObject([
    { outcome: "failed", receipt: "Exit code 1. nothing to commit" },
    { outcome: "succeeded", refs: ["77aa001"] },
  ]);
});
