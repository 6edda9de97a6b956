import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Repository } from "@/lib/importers/git/testing/repository";
import { findIdentity } from "./identity";

test("an identity is found from a subfolder, past a namesake, and never above the repository", () => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-identity-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const repository = new Repository(home);
  const [file] = ["AGENT.md", "src/AGENT.md", "src/cart/total.ts"].map((path) => repository.write(path, "Be brief."));
  const start = join(repository.folder, "src/cart");
  // The second is how hooks that name it from $CLAUDE_PROJECT_DIR give it.
  for (const given of ["AGENT.md", join(start, "AGENT.md"), file]) expect(findIdentity(given, start)).toBe(file);

  new Repository(home, ".");
  writeFileSync(join(home, "OTHER.md"), "Someone else's.");
  expect(findIdentity("OTHER.md", start)).toBe(join(start, "OTHER.md"));
});
