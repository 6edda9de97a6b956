import { expect, test } from "vitest";
import { onlyReads } from "./reads";

test.each([
  "ls -la 2>/dev/null || echo 'none > here'",
  'cd app && grep -rn "a\\|b" . 2>&1 | head -5',
  "git -C app log --oneline; git branch -a",
  "sed -n '1,5p' a.ts",
  "find . -name '*.ts' | sort | uniq -c",
  "node --version",
  'echo "Node: $(node --version)"',
  'for d in */; do git -C "$d" status --short; done',
  "timeout 5 /usr/bin/grep -r a . # then rm > it",
  "bash -lc 'ls | xargs wc -l'",
  "cat <<'EOF'\nrm -r $(pwd)\nEOF",
  "sed -n '/start/,/end/p' a.ts",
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
  "scripts/test",
  "npx cat",
  "find . '-delete'",
  "sed -n 'w copy' a.ts",
  "{ ls; } >& list",
  "ls | xargs rm",
  "cat <<EOF\n$(rm x)\nEOF",
  "echo ${a:-`rm x`}",
  "[[ -n $(rm x) ]]",
  'bash -c "ls $more"',
  "$tool --version",
  "ls 'unfinished",
])("%s may change something", (command) => expect(onlyReads(command)).toBe(false));
