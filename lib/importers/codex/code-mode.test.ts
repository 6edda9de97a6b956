import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { jsonl, observe } from "../testing/read";
import { storyOf } from "../testing/story";
import { actsIn, effectsIn } from "./testing/read";
import { Codex } from "./testing/script";

const ran = (line, output = "", code = 0) => ({
  type: "CommandExecution",
  command: ["/bin/bash", "-lc", line],
  aggregated_output: output,
  exit_code: code,
});
const run = (cmd) => `await tools.exec_command({ cmd: "${cmd}" });`;
const threw = (error) => `Script failed\nWall time 0.1 seconds\nOutput:\n\nScript error:\n${error}`;

function started(paginated = true) {
  const tool = new Codex(paginated);
  return { files: tool.files, thread: tool.thread().turn("Go") };
}

function busy() {
  const { files, thread } = started();
  const changes = { "/srv/shop/b.js": { type: "delete" }, "/srv/shop/a.js": { type: "add" } };
  const plan = (status) =>
    `const step = 'Ship' + " it"; await tools.update_plan({ plan: [{ step, status: "${status}" }] })`;
  thread
    .script(plan("pending"))
    .script(run("cat a.js"), [ran("cat a.js")])
    .script("await tools.apply_patch(load('patch'))", [{ type: "FileChange", changes }])
    .script("for (const cmd of list) await tools.exec_command({ cmd })", [
      ran("ls"),
      ran("make", "no rule", 2),
      ran("git commit -am Ship", "[main 1a2b3c4] Ship"),
    ])
    .script(`if (broken) ${run("git revert HEAD")} // tools.exec_command({ cmd: "rm -r ." })`)
    .script("await tools.mcp__tracker__close_issue({ id: found.id })", [
      { type: "McpToolCall", server: "tracker", tool: "close_issue", arguments: { id: 4 }, status: "completed" },
    ])
    .script(plan("completed"));
  return { files, thread };
}

test("a script's acts are the calls that were recorded, and its plan is read from its text", async () => {
  const { observations, of, warnings } = await observe(busy().files);
  expect(storyOf(observations).slice(1)).toEqual([
    "Go: open Ship it",
    "Go: file.delete b.js (succeeded)",
    "Go: file.write a.js (succeeded)",
    "Go: shell.run make (failed)",
    "Go: shell.run git commit -am Ship (succeeded)",
    "Go: mcp.tracker.close_issue id: 4 (succeeded)",
    "Go: completed Ship it",
  ]);
  expect([of("effect")[3].refs, warnings]).toEqual([["1a2b3c4"], []]);
});

test("a rollout that is repeated, copied or still growing gives no act a second key", async () => {
  const { files, thread } = busy();
  const keysIn = async (some) => (await effectsIn(some)).map(({ key }) => key);
  const keys = await keysIn(files);
  expect(await keysIn({ [thread.path]: jsonl(thread.records).repeat(2) })).toEqual(keys);
  thread.spawn("Finch", "Look");
  expect(await keysIn(files)).toEqual(keys);
  for (let length = 3; length < thread.records.length; length++)
    expect(keys).toEqual(expect.arrayContaining(await keysIn({ [thread.path]: thread.records.slice(0, length) })));
});

test("a script's first act has the key that its call would have as one act", async () => {
  const [script, call] = [started(), started()];
  script.thread.script(run("make") + run("make test"), [ran("make"), ran("make test")]);
  call.thread.run("make");
  expect((await effectsIn(script.files))[0].key).toBe((await effectsIn(call.files))[0].key);
});

test("where commands are not recorded, the script's text and its output stand in", async () => {
  const { files, thread } = started(false);
  const patched = { type: "patch_apply_end", success: true, changes: { "/srv/shop/a.js": { type: "update" } } };
  thread
    .script('await tools.apply_patch("*** Begin Patch\\n*** Update File: a.js\\n")', [patched])
    .script(run("git commit -am Fix") + run("git push"), [], "Script completed\nOutput:\n[main 1a2b3c4] Fix")
    .script(
      "for (const file of files) { await tools.shell_command({ command: `cat ${file}` }); await tools.shell_command({ command: `rm ${file}` }) }",
    )
    .script(run("make slow"), [], "Script running with cell ID 7\nWall time 10 seconds\nOutput:\n")
    .call("wait", { cell_id: "7" }, threw("Error: make"));
  expect(await actsIn(files)).toEqual([
    "file.edit a.js (succeeded)",
    "shell.run git commit -am Fix (succeeded)",
    "shell.run git push (succeeded)",
    "shell.run rm ${file} (unknown)",
    "shell.run make slow (failed)",
  ]);
  expect((await effectsIn(files))[1].refs).toEqual(["1a2b3c4"]);
});

test("a denied call is refused, what follows it never ran, and a record may come after its script", async () => {
  const { files, thread } = started();
  thread
    .script(run("make") + run("git push -f") + run("./announce"), [ran("make")], threw("exec command rejected by user"))
    .script(run("make slow"), [], "Script running with cell ID 7\nOutput:\n")
    .script(run("./serve"))
    .item(ran("make slow"));
  expect((await actsIn(files)).sort()).toEqual([
    "shell.run ./serve (unknown)",
    "shell.run git push -f (refused)",
    "shell.run make (succeeded)",
    "shell.run make slow (succeeded)",
  ]);
});

test("a script that cannot be followed costs only itself", async () => {
  const { files, thread } = started();
  const doubling = Array.from({ length: 60 }, (_, at) => `const c${at + 1} = c${at} + c${at};`).join("");
  thread.script("not (JavaScript").script(`const c0 = "x"; ${doubling} tools.notify({ text: c60 })`).run("make");
  expect((await effectsIn(files)).map(({ action }) => action)).toEqual(["tool.exec", "tool.notify", "shell.run"]);
});

test("damaged scripts and records never cause a fault", async () => {
  const property = fc.asyncProperty(mutationsOf(busy().files), async (damaged) => {
    const { warnings } = await observe(damaged);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  });
  await fc.assert(property, fuzzing(80));
});
