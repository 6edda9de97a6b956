import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { fileTarget } from "./file-target";

test.each([
  ["/srv/shop", posix],
  ["C:\\Users\\Ann Lee\\shop", win32],
])("a file in %s is named from there, and one beside it in full", (cwd, { join }) => {
  expect(fileTarget(join(cwd, "src", "cart.ts"), cwd)).toBe(join("src", "cart.ts"));
  const beside = join(`${cwd}-old`, "cart.ts");
  expect(fileTarget(beside, cwd)).toBe(beside);
});
