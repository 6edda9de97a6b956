import { existsSync, lstatSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { addHooks, removeHooks } from "./settings";

const COMMAND = "/usr/bin/node '/opt/my tools/stemma.js' hook claude-code --identity me.md";
const THEIRS = {
  permissions: { allow: ["Bash(npm test)"] },
  hooks: { SessionStart: [{ matcher: "startup", hooks: [{ type: "command", command: "./greet" }] }], PreToolUse: [] },
  model: "opus",
};

let folder;
let file;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "stemma-settings-"));
  file = join(folder, "settings.json");
});
afterEach(() => rmSync(folder, { recursive: true }));
const text = () => readFileSync(file, "utf8");

test.each([
  ["two spaces", `${JSON.stringify(THEIRS, null, 2)}\n`],
  ["tabs and CRLF", JSON.stringify(THEIRS, null, "\t").replaceAll("\n", "\r\n")],
])("settings with %s are kept, and come back byte for byte", (_, before) => {
  writeFileSync(file, before);
  addHooks(file, "stemma hook claude-code");
  addHooks(file, COMMAND);
  const own = { hooks: [expect.objectContaining({ command: COMMAND })] };
  expect(JSON.parse(text())).toEqual({
    ...THEIRS,
    hooks: { SessionStart: [...THEIRS.hooks.SessionStart, own], PreToolUse: [], SubagentStart: [own], Stop: [own] },
  });
  expect([removeHooks(file), removeHooks(file)]).toEqual([true, false]);
  expect(text()).toBe(before);
});

test("undoing keeps a hook that was put beside Stemma's, and removes a file that holds nothing else", () => {
  addHooks(file, COMMAND);
  removeHooks(file);
  expect(existsSync(file)).toBe(false);

  writeFileSync(file, JSON.stringify({ hooks: { Stop: [{ hooks: [{ command: COMMAND }, { command: "./bell" }] }] } }));
  removeHooks(file);
  expect(JSON.parse(text())).toEqual({ hooks: { Stop: [{ hooks: [{ command: "./bell" }] }] } });
});

test("a linked file stays linked", () => {
  writeFileSync(join(folder, "dotfile.json"), "{}");
  symlinkSync("dotfile.json", file);
  addHooks(file, COMMAND);
  expect([lstatSync(file).isSymbolicLink(), text().includes("SessionStart")]).toEqual([true, true]);
});

test.each(['{ "model": ', "[]", '{ "hooks": { "Stop": "./bell" } }'])("%s is refused and left alone", (before) => {
  writeFileSync(file, before);
  expect(() => addHooks(file, COMMAND)).toThrow(`${file} does not hold valid settings`);
  expect(text()).toBe(before);
});
