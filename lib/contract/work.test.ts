import { expect, test } from "vitest";
import { workOf } from "./work";

const ran = (target: string, receipt: string | { error: string } | null = null, refs: string[] = []) =>
  workOf({ action: "shell.run", target, status: "confirmed", receipt, refs });

test("one command can commit, push and open a pull request", () => {
  const url = "https://code.example/shop/web/pull/12";
  const command =
    'git commit -m "Fix; git merge later" && git -C web push -u origin fix 2>&1 && gh pr create --title "Fix the cart"';
  expect(ran(command, `[fix 04fc433ab] Fix the cart 1 file changed ${url}`, ["04fc433ab"])).toEqual([
    { kind: "commit", name: "04fc433", title: "Fix the cart" },
    { kind: "push", name: "fix" },
    { kind: "pull-request", name: "shop/web#12", url, title: "Fix the cart" },
  ]);
});

test("a merge names each branch", () => {
  expect(ran('git merge --no-ff cart origin/search -m "both"').map(({ name }) => name)).toEqual(["cart", "search"]);
});

test("what failed, was only tried or was only mentioned is no work", () => {
  expect(
    [
      ran("git push | tail -3", " ! [rejected] main -> main"),
      ran("git push", { error: "Exit code 1" }),
      ran("git push --dry-run"),
      ran("git merge cart", "CONFLICT (content)"),
      ran('echo "git push"'),
      ran("curl example", "https://code.example/shop/web/pull/12"),
      workOf({ action: "file.edit", target: "a.ts", status: "confirmed", receipt: { error: "No match" }, refs: [] }),
      workOf({ action: "file.write", target: "a.ts", status: "absent", receipt: null, refs: [] }),
    ].flat(),
  ).toEqual([]);
});
