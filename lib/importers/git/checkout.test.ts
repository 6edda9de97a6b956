import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { branchIn, checkoutAt, gitFoldersOf, originIn } from "./checkout";
import { Repository } from "./testing/repository";

test("git's files give what git itself says, in a worktree and through a link", () => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-checkout-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const repository = new Repository(home);
  const { common } = gitFoldersOf(repository.folder);
  repository.commit("Start");
  repository.git("remote", "add", "upstream", "https://example.com/other.git");
  expect(originIn(common)).toBeUndefined();
  for (const address of ["git@example.com:acme/shop.git", "/srv/my repositories/shop#1"]) {
    repository.git("config", "remote.origin.url", address);
    expect(originIn(common)).toBe(address);
  }

  repository.git("worktree", "add", "--quiet", "-b", "fix/tax", join(home, "tax"));
  // An empty `.git`, as some sandboxes leave, is no repository.
  mkdirSync(join(home, "tax/src/.git"), { recursive: true });
  symlinkSync(join(home, "tax/src"), join(home, "link"));
  expect(checkoutAt(join(home, "link"))).toEqual({ root: repository.folder, folder: "src" });
  expect(branchIn(gitFoldersOf(join(home, "tax/src")).own)).toBe("fix/tax");
  repository.git("switch", "--detach");
  expect([branchIn(common), checkoutAt(join(home, "gone"))]).toEqual([undefined, null]);
});
