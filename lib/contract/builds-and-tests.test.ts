import { expect, test } from "vitest";
import { isBuildOrTest } from "./builds-and-tests";

const run = (target, more) => isBuildOrTest({ action: "shell.run", target, status: "confirmed", ...more });

test.each([
  "npm test",
  "cd …/shop && pnpm run test:unit 2>&1 | tail -20",
  "CI=1 timeout 60 npx vitest run cart.test.ts",
  "go build ./... && go test -run 'A|B' ./cart/... > /dev/null",
  "uv run python -m pytest -q; echo done",
  "./gradlew build",
  "node_modules/.bin/tsc --noEmit",
  "mise run lint",
  "make",
])("'%s' is a build or a test", (command) => expect(run(command)).toBe(true));

test.each([
  "npm install",
  "npm test && git push",
  "npm run build && ./deploy.sh",
  "make deploy",
  "mvn test deploy",
  "npx eslint --fix .",
  "npm test > report.txt",
  "git commit -m 'npm test'",
  "echo npm test",
  "npm test -- cart till…",
])("'%s' may do more", (command) => expect(run(command)).toBe(false));

test("an act in doubt, or one that is no command, is not folded away", () => {
  expect([run("npm test", { status: "unconfirmed" }), run("make", { action: "file.write" })]).toEqual([false, false]);
});
