import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { asCurl } from "./calls";

test("a shell hands curl the user's text unchanged", () => {
  const body = { reason: 'it\'s $HOME; `date` \\ "quoted"\n@file' };
  const command = asCurl(
    { route: "POST /reviews/{id}/decision", input: { params: { id: "it's" }, body } },
    "http://localhost",
  );
  const printed = execFileSync("sh", ["-c", `curl() { printf '%s\\0' "$@"; }\n${command}`], { encoding: "utf8" });
  const words = printed.split("\0").slice(0, -1);
  expect(words[0]).toBe("http://localhost/api/v1/reviews/it's/decision");
  expect(JSON.parse(words.at(-1))).toEqual(body);
});
