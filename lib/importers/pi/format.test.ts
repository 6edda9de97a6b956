import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe } from "../testing/read";
import { storyOf } from "../testing/story";
import { pi as format } from "./format";
import { Pi, releaseStory } from "./testing/script";

const told = async (files) => storyOf((await observe(files)).observations);

test("a session with a rewind, a compaction and a fork, in any order of files and entries", async () => {
  const { files, main, copy } = releaseStory();
  expect(await told(files)).toEqual([
    "Release: starts",
    "Release: open Tag",
    "Release: open Announce",
    "Release: shell.run git tag v1 (succeeded)",
    "Release: rewind",
    "Release: alert effect-survived-rewind",
    "Release: shell.run git tag v1 (succeeded)",
    "Release: alert effect-repeated",
    "Release: compaction",
    "Release: completed Tag",
    "Announce: fork of Release",
    "Announce: file.write news.md (succeeded)",
    "Announce: completed Announce",
    "Release: shell.run git push (succeeded)",
  ]);
  const { observations, of, warnings } = await observe(files);
  expect(warnings).toEqual([]);
  expect(of("compaction")).toMatchObject([{ summary: "Ship v1" }]);
  expect(of("session")[1]).toMatchObject({ origin: { inferred: false }, labels: { cwd: "/srv/shop" } });
  const untidy = { [copy.path]: copy.records, [main.path]: main.records.toReversed(), old: main.records.slice(0, 6) };
  expect((await observe(untidy)).observations).toEqual(observations);
});

test("a fork without its parent's file gives the parent what it copied", async () => {
  const { main, copy } = releaseStory();
  const { of } = await observe({ [copy.path]: copy.records });
  expect(of("session")).toMatchObject([{ session: main.id, provisional: true }, { origin: { session: main.id } }]);
  expect(of("effect").map(({ session }) => session)).toEqual([main.id, copy.id]);
});

test("a new session that names a parent is a handoff, unless the parent goes on", async () => {
  const pi = new Pi();
  const first = pi.session().prompt("Plan").run("ls");
  pi.session(first).prompt("Build").run("ls");
  expect(await told(pi.files)).toEqual(["Plan: starts", "Build: handoff of Plan"]);
  first.prompt("More");
  expect(await told(pi.files)).toEqual(["Plan: starts", "Build: fork of Plan"]);
});

test("two lines that both go on are a fork, and an edited prompt is nothing", async () => {
  const pi = new Pi();
  const session = pi.session().prompt("Go").run("make");
  const shared = session.leaf;
  const left = session.prompt("Lfet").goTo(shared).prompt("Left").run("touch a").leaf;
  const right = session.goTo(shared).prompt("Right").run("touch b").leaf;
  session.goTo(left).run("touch c").goTo(right).run("touch d");
  expect(await told(pi.files)).toEqual([
    "Go: starts",
    "Go: shell.run make (succeeded)",
    "Right: fork of Go",
    "Go: shell.run touch a (succeeded)",
    "Right: shell.run touch b (succeeded)",
    "Go: shell.run touch c (succeeded)",
    "Right: shell.run touch d (succeeded)",
  ]);
});

test("how calls ended", async () => {
  const pi = new Pi();
  const notRun = { isError: true, durationMs: undefined };
  const calls = [
    { name: "read", arguments: { path: "a.md" }, status: "ok" },
    { name: "edit", arguments: { path: "a.md" }, status: "error", error: "No match" },
  ];
  const broken = { type: "toolCall", id: "x", name: "bash", arguments: { command: "rm -r" } };
  pi.session()
    .prompt('<skill name="ship" location="/skills/ship">\nSteps\n</skill>\n\nGo')
    .run("rm a", "Blocked by user", notRun)
    .run("git commit -m Notes", "[main cf2719d] Notes")
    .run("rm b", "Not on a Friday", notRun)
    .run("make deploy", "no rule", { isError: true })
    .run("make slow", "Command aborted", { isError: true })
    .call("codemode", { code: "…" }, "Script completed", { nestedCalls: { calls } })
    .add("message", { message: { role: "assistant", content: [broken], stopReason: "aborted" } })
    .add("message", { message: { role: "bashExecution", command: "touch mine" } })
    .run("deploy --password hunter2hunter2")
    .call("bash", { command: "make publish" });
  const { of, skipped } = await observe(pi.files);
  expect(of("session")).toMatchObject([{ name: "Go", dutiesRecorded: false }]);
  expect(of("effect")).toMatchObject([
    { target: "rm a", outcome: "refused" },
    { outcome: "succeeded", refs: ["cf2719d"] },
    { target: "rm b", outcome: "refused" },
    { outcome: "failed", receipt: "no rule" },
    { target: "make slow", outcome: "unknown" },
    { action: "file.edit", target: "a.md", outcome: "failed", receipt: "No match" },
    { target: "deploy --password [masked]" },
    { target: "make publish", outcome: "unknown" },
  ]);
  expect(skipped).toEqual({ "commands that the user ran": 1 });
});

test("entries with no ids, a lost header and a lost entry keep the other acts and their keys", async () => {
  const { path, records } = new Pi().session().prompt("Go").run("make").prompt("More").run("make test");
  const { of } = await observe({ [path]: records });
  const unlinked = [records[0], ...records.slice(1).map(({ id, parentId, ...entry }) => entry)];
  for (const changed of [unlinked, records.slice(1), records.toSpliced(4, 1)]) {
    const other = await observe({ [path]: changed });
    expect(other.of("effect")).toEqual(of("effect"));
    expect(other.of("rewind")).toEqual([]);
  }
});

test("the output of pi --mode json is named for what it is", async () => {
  const { observations, warnings } = await observe({ run: [new Pi().session().records[0], { type: "agent_start" }] });
  expect(observations).toEqual([]);
  expect(warnings).toMatchObject([{ line: 2, message: expect.stringContaining("pi --mode json") }]);
});

test("its usual folder follows Pi's variables", () => {
  const envs = [{}, { PI_CODING_AGENT_DIR: "/opt" }, { PI_CODING_AGENT_SESSION_DIR: "/logs" }];
  const folders = envs.flatMap((env) => format.usualFolders(env, "/home/dev"));
  expect(folders).toEqual(["/home/dev/.pi/agent/sessions", "/opt/sessions", "/logs"]);
});

test("damaged files give valid observations, and never break the reader", async () => {
  const survives = async (files) => {
    const { warnings } = await observe(files);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(mutationsOf(releaseStory().files), survives), fuzzing(40));
});
