import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { asCurl } from "./calls";

test("a shell hands curl the user's text unchanged", () => {
  const body = { reason: 'it\'s $HOME; `date` \\ "quoted"\n@file' };
  const command = asCurl({ path: "/operations?reason=it's", body }, "http://localhost");
  const printed = execFileSync("sh", ["-c", `curl() { printf '%s\\0' "$@"; }\n${command}`], { encoding: "utf8" });
  const words = printed.split("\0").slice(0, -1);
  expect(words[0]).toBe("http://localhost/api/v1/operations?reason=it's");
  expect(JSON.parse(words.at(-1))).toEqual(body);
});
