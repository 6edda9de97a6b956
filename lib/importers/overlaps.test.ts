import { describe, expect, test } from "vitest";
import { weave } from "./weave";

const at = (second) => new Date(Date.UTC(2026, 2, 2, 9, 0, second)).toISOString();
const effect = (key, second, action, target, more) => ({
  type: "effect",
  key,
  at: at(second),
  action,
  target,
  outcome: "succeeded",
  ...more,
});
const write = (key, second, target = "cart.ts", more) => effect(key, second, "file.edit", target, more);
const session = (id, from, to, steps, more) => ({
  id,
  files: [],
  cwd: "/srv/shop",
  at: at(from),
  lastAt: at(to),
  steps,
  ...more,
});
const child = (type) => (id, from, to, steps, more) =>
  session(id, from, to, steps, { origin: { type, session: "main" }, ...more });
const [delegate, fork] = [child("delegate"), child("fork")];
const main = (...steps) => session("main", 0, 100, steps, { branches: ["main"] });

const alertsOf = (...sessions) => [...weave("test", sessions, { warn() {} })].filter(({ type }) => type === "alert");
const overlaps = (...sessions) => alertsOf(...sessions).map((alert) => `${alert.with} ${alert.key}`);

const first = delegate("a", 10, 30, [write("a1", 15)]);
const second = (target, more, ofWrite) => delegate("b", 11, 31, [write("b1", 20, target, ofWrite)], more);

describe("an overlap", () => {
  test.each([
    ["the same name", second()],
    ["an absolute path", second("/srv/shop/cart.ts", { cwd: "/srv/other" })],
    ["a path from another folder", second("../cart.ts", { cwd: "/srv/shop/web" })],
    ["a deletion", second("./cart.ts", {}, { action: "file.delete" })],
  ])("is found between delegates, given %s", (_, other) => {
    expect([overlaps(main(), first, other), overlaps(other, first, main())]).toEqual([["a1 b1"], ["a1 b1"]]);
  });

  test("is not found between subagents that are sent back to work in turn, unless they then run side by side", () => {
    const author = delegate("a", 10, 60, [write("a1", 15), write("a2", 45)], { promptedAt: [at(10), at(40)] });
    const editor = (again) =>
      delegate("b", 20, 70, [write("b1", 25), write("b2", 55)], { promptedAt: [at(20), at(again)] });
    expect([overlaps(main(), author, editor(50)), overlaps(main(), author, editor(41))]).toEqual([[], ["a2 b2"]]);
  });

  test("is found between a fork and its original", () => {
    expect(overlaps(main(write("m1", 5), write("m2", 25)), fork("f", 10, 30, [write("f1", 20)]))).toEqual(["f1 m2"]);
  });

  test("is told once for two agents and a file, and again for a third agent", () => {
    const busy = delegate("a", 10, 30, [write("a1", 15), write("a2", 21), write("a3", 22)]);
    expect(overlaps(main(), busy, second(), delegate("c", 12, 40, [write("c1", 25)]))).toEqual(["a1 b1", "a3 c1"]);
  });

  test("is not hidden by the delegator's write in between", () => {
    expect(overlaps(main(write("m1", 17)), first, second())).toEqual(["a1 b1"]);
  });
});

describe("there is no overlap", () => {
  test.each([
    ["another file", second("till.ts")],
    ["the same name in another folder", second("cart.ts", { cwd: "/srv/other" })],
    ["an unknown folder", second("cart.ts", { cwd: undefined })],
    ["a failed write", second("cart.ts", {}, { outcome: "failed" })],
    ["a write without a result", second("cart.ts", {}, { outcome: "unknown" })],
    ["a delegate that began after the first write", delegate("b", 16, 31, [write("b1", 20)])],
    ["a write after the other's last record", delegate("b", 11, 40, [write("b1", 35)])],
    ["a copied step", fork("b", 11, 31, [write("a1", 20)])],
  ])("with %s", (_, other) => expect(overlaps(main(), first, other)).toEqual([]));

  test("after the other has ended, whatever its file goes on to hold", () => {
    const ended = { ...first, steps: [...first.steps, { type: "end", reason: "Done.", at: at(18) }] };
    expect(overlaps(main(), ended, second())).toEqual([]);
  });

  test("between a delegate and those that it works for, even after a handoff", () => {
    const inner = delegate("b", 11, 29, [write("b1", 20)], { origin: { type: "delegate", session: "a" } });
    const next = child("handoff")("next", 21, 60, [write("n1", 25)]);
    expect(overlaps(main(write("m1", 17)), first, inner, next)).toEqual([]);
  });

  test.each(["a patch", "src/very/long…", "keys/[masked]"])("on '%s', which may be two files", (target) => {
    expect(overlaps(main(), delegate("a", 10, 30, [write("a1", 15, target)]), second(target))).toEqual([]);
  });

  test("when the source has no times", () => {
    const untimed = ({ steps, ...rest }) => ({
      ...rest,
      at: undefined,
      steps: steps.map((step) => ({ ...step, at: undefined })),
    });
    expect(overlaps(main(), untimed(first), untimed(second()))).toEqual([]);
  });
});

describe("writes in separate worktrees", () => {
  const inWorktree = (agent) => ({ ...agent, cwd: `/srv/shop/.trees/${agent.id}`, branches: [`tree-${agent.id}`] });
  const commit = effect("commit", 25, "shell.run", "git commit", { refs: ["abc1234"] });
  const agents = [first, { ...second(), steps: [write("b1", 20), commit] }].map(inWorktree);
  const after = (command, more) =>
    alertsOf(
      main(effect("m1", 40, "shell.run", "git merge tree-a"), effect("m2", 50, "shell.run", command, more)),
      ...agents,
    );

  test.each([
    ["git merge --no-ff -m 'Take it' tree-b"],
    ["git cherry-pick abc1234def"],
    ["git merge tree-b", { outcome: "failed", receipt: "CONFLICT (content): Merge conflict in cart.ts" }],
  ])("overlap once both are merged, by %s", (command, more) => {
    expect(after(command, more)).toMatchObject([{ with: "a1", key: "b1", session: "main", at: at(50) }]);
  });

  test.each([
    ["git merge-base main tree-b"],
    ["git merge other -m 'Not tree-b yet'"],
    ["git commit -m 'Then git merge tree-b'"],
    ["echo 'git merge tree-b'"],
    ["git merge tree-b", { outcome: "refused" }],
  ])("do not after %s", (command, more) => expect(after(command, more)).toEqual([]));
});
