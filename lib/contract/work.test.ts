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

const url = "https://github.com/shop/web/pull/12";
const request = { kind: "pull-request", name: "shop/web#12", url };

test.each([
  [
    `git commit -m "$(cat <<'EOF' Don't (yet); git merge it EOF )" && git push origin fix`,
    [{ kind: "push", name: "fix" }],
  ],
  ["cat > notes <<EOF first; git push…", []],
  ['git commit -m "Fix; git push…', []],
  ["git push origin a-long-na…", [{ kind: "push", name: "" }]],
  ["git push origin :old", []],
  ["(cd web; timeout 9 git merge -X theirs -m Both cart)", [{ kind: "merge", name: "cart" }]],
  ["gh pr create -t 'Fix it' --body \"Because…", [{ ...request, title: "Fix it" }]],
  ["echo 'gh pr create'", []],
])("the excerpt %j", (command, work) => expect(ran(command, url)).toEqual(work));

test.each([
  ["git.push", "github.com/shop/web fix", "", [{ kind: "push", name: "fix" }]],
  ["git.push", "/my code/web ?", "", [{ kind: "push", name: "" }]],
  ["git.push", "github.com/shop/web :old", "", []],
  ["git.push", "github.com/shop/web fix", "! [rejected] fix -> fix", []],
  ["github.pr.create", "github.com/shop/web fix", url, [request]],
  ["github.pr.create", "github.com/shop/web fix", "no commits", []],
  ["github.pr.merge", "github.com/shop/web#12", "", [request]],
  [
    "gitlab.mr.comment",
    "gitlab.com/shop/web#12 80e2a72672ff",
    "",
    [{ ...request, url: "https://gitlab.com/shop/web/-/merge_requests/12" }],
  ],
  ["github.issue.comment", "github.com/shop/web#3 80e2a72672ff", url, []],
])("the checked act %s on %j, which printed %j", (action, target, receipt, work) => {
  expect(workOf({ action, target, status: "confirmed", receipt, refs: [] })).toEqual(work);
});

test("a checked act shows the commits of its command", () => {
  const receipt = `[fix 04fc433] Fix the cart\n${url}`;
  expect(
    workOf({
      action: "github.pr.create",
      target: "github.com/shop/web fix",
      status: "confirmed",
      receipt,
      refs: ["04fc433"],
    }),
  ).toEqual([{ kind: "commit", name: "04fc433", title: "Fix the cart" }, request]);
});
