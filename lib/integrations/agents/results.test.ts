import { expect, test } from "vitest";
import { actsOfCommand } from "@/lib/contract/shell/acts";
import { fateOf } from "./results";

const ADDRESS = "https://github.com/acme/shop/pull/7";
const place = { folder: "/srv/shop", checkoutOf: () => undefined };

test.each([
  ["gh pr create --fill && make", "failed", `${ADDRESS}\nmake: no rule`, "happened"],
  ["gh pr create --fill", "failed", `a pull request already exists:\n${ADDRESS}`, "happened"],
  ["URL=$(gh pr create --fill)", "succeeded", "", "happened"],
  ["gh pr create --fill | tail", "succeeded", "Something odd", "unknown"],
  ["gh pr create --fill", "failed", "Exit code 143\nCommand timed out", "unknown"],
  ["gh pr create --fill", "untold", "", undefined],
  [
    "gh issue create -t A -b A && gh issue create -t B -b B",
    "failed",
    "https://github.com/acme/shop/issues/1",
    "unknown",
  ],
  ["npm test && gh pr merge 7", "failed", "2 tests failed", "absent"],
  ["gh pr merge 7 && npm test", "failed", "2 tests failed", "unknown"],
  ["npm ci && gh pr merge 7 && grep -q done log", "failed", "", "unknown"],
  ["gh issue create -t A -b A >/dev/null && npm test", "failed", "1 failed", "unknown"],
  ["npm test && gh issue create -t A -b A >/dev/null", "succeeded", "0 failed", "happened"],
  ["URL=$(gh issue create -t A -b A) && echo Filed the error", "succeeded", "Filed the error", "unknown"],
  ["gh issue create -t A -b A 2>&1 | tail -2", "succeeded", "could not add label", "absent"],
  ["gh pr create --fill && gh pr view", "failed", "aborted: you must first push the current branch", "absent"],
  ["curl -d a https://example.com/orders", "failed", "Exit code 52\ncurl: (52) Empty reply from server", "unknown"],
  ["curl -s -d a https://example.com/orders", "failed", "Exit code 28", "unknown"],
  ["curl -sf -d a https://example.com/orders", "failed", "Exit code 22", "unknown"],
  [
    "curl -f -d a https://example.com/orders",
    "failed",
    "Exit code 22\nThe requested URL returned error: 524",
    "unknown",
  ],
  [
    "curl -f -d a https://example.com/orders",
    "failed",
    "Exit code 22\nThe requested URL returned error: 401",
    "absent",
  ],
  ["curl -d a https://example.com/orders", "failed", "Exit code 7\ncurl: (7) Failed to connect", "absent"],
  ["git push 2>&1 | tail", "succeeded", "! [rejected] main -> main (fetch first)", "absent"],
])("%j, which %s with %j: %s", (command, outcome, output, expected) => {
  const acts = actsOfCommand(command, place).filter(({ check }) => check !== "authority");
  expect(fateOf(acts, { outcome, output })?.outcome).toBe(expected);
});

test("a receipt is the end of the output, and holds no secret", () => {
  const output = `${"progress\n".repeat(5000)}token ghp_${"a".repeat(36)} accepted`;
  const fate = fateOf(actsOfCommand("git push", place), { outcome: "succeeded", output });
  expect(fate.output).toMatch(/progress token \[masked\] accepted$/);
});
