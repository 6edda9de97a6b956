import { expect, test } from "vitest";
import { newSecret, TOKEN_PREFIX } from "./auth/secrets";
import { createLog } from "./log";

function logged(fields, message = "") {
  let line;
  createLog({ write: (text) => (line = text) }).error(fields, message);
  return line;
}

test("a line is JSON with a named level, a time and the error's stack", () => {
  expect(JSON.parse(logged({ err: new Error("broke") }, "A request failed"))).toMatchObject({
    level: "error",
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    msg: "A request failed",
    err: { message: "broke", stack: expect.stringContaining("log.test") },
  });
});

const token = newSecret(TOKEN_PREFIX);

test.each([
  ["a field", { token: "hunter2" }, "hunter2"],
  ["a header", { headers: { cookie: "session=hunter2" } }, "hunter2"],
  ["a token in an error", { err: new Error(`bad "${token}"`) }, token],
  ["a bearer header in text", { note: 'sent "Bearer hunter2"' }, "hunter2"],
  ["a webhook's settings", { note: "signed with whsec_aHVudGVyMg==" }, "aHVudGVyMg"],
  ["a sign-in link", { url: "/sign-in?next=/&token=hunter2" }, "hunter2"],
  ["a database URL", { err: new Error("no postgres://app:hun@ter2@db:5432/stemma") }, "ter2"],
])("keeps out the secret in %s", (_, fields, secret) => {
  const line = logged(fields);
  expect(line).not.toContain(secret);
  expect(JSON.stringify(JSON.parse(line))).toContain("[redacted]");
});
