import { expect, test } from "vitest";
import { onlyReads } from "./shell";

test.each([
  "ls -la 2>/dev/null || echo 'none > here'",
  'cd app && grep -rn "a\\|b" . 2>&1 | head -5',
  "git -C app log --oneline; git branch -a",
  "sed -n '1,5p' a.ts",
  "find . -name '*.ts' | sort | uniq -c",
  "node --version",
])("%s only reads", (command) => expect(onlyReads(command)).toBe(true));

test.each([
  "echo done > status",
  "cat a | tee b",
  "ls $(rm -r x)",
  "ls\nrm x",
  "git branch -D old",
  "git tag v1",
  "sed -n 1p -i a.ts",
  "find . -delete",
  "env A=1 ./deploy",
  "npm test",
  "constructor",
])("%s may change something", (command) => expect(onlyReads(command)).toBe(false));
