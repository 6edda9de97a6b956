import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readCommand, writeCommand } from "./hook-command";
import { hookTable } from "./hook-table";
import { addHooks, readSettings, removeHooks } from "./settings";

const COMMAND = "/usr/bin/node '/opt/my tools/stemma.js' hook claude-code --background --identity me.md";
const RECORDING = hookTable("claude-code", COMMAND, false);
const ENFORCING = hookTable("claude-code", `${COMMAND} --enforce`, true);
const BELL = { hooks: [{ type: "command", command: "./bell" }] };
const THEIRS = { permissions: { allow: ["Bash(npm test)"] }, hooks: { Stop: [BELL], PreToolUse: [] }, model: "öpus" };

let folder;
let file;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "stemma-settings-"));
  file = join(folder, ".claude/settings.json");
  mkdirSync(dirname(file));
});
afterEach(() => rmSync(folder, { recursive: true }));

const pretty = JSON.stringify(THEIRS, null, 2);
test.each([
  ["two spaces", `${pretty}\n`],
  ["tabs and CRLF", JSON.stringify(THEIRS, null, "\t").replaceAll("\n", "\r\n")],
  ["no spaces", JSON.stringify(THEIRS)],
  ["a byte order mark", `\ufeff${pretty}`],
  ["UTF-16", Buffer.from(`\ufeff${pretty}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${pretty}`, "utf16le").swap16()],
  ["odd spacing and spelling", ' \n{ "a" :[1.0, 1e3 ,"\\u00e9"] , "h\\u006foks":{"Stop" : [ {"hooks":[]} ] }\n\n}  '],
  ["a key twice", '{"hooks": {"Stop": []}, "hooks": {}}'],
  ["an empty object", "{}"],
  ["an empty object on two lines", "{\n}\n"],
  ["empty hooks", '{\n  "hooks": {}\n}\n'],
  ["an empty event", '{ "hooks": { "SessionStart": [ ] } }'],
  ["nothing", ""],
  ["a blank line", "\r\n"],
])("settings with %s are kept, and come back byte for byte", (_, before) => {
  writeFileSync(file, before);
  const theirs = readSettings(file);
  for (const table of [RECORDING, ENFORCING, RECORDING]) {
    expect([addHooks(file, table), addHooks(file, table)]).toEqual([true, false]);
    const added = Object.entries(table).map(([event, group]) => [event, [...(theirs.hooks?.[event] ?? []), group]]);
    expect(readSettings(file)).toEqual({ ...theirs, hooks: { ...theirs.hooks, ...Object.fromEntries(added) } });
  }
  expect([removeHooks(file), removeHooks(file)]).toEqual([true, false]);
  expect(readFileSync(file)).toEqual(Buffer.from(before));
});

test("a new file is plainly formatted, and goes again with its folder", () => {
  addHooks(file, ENFORCING);
  expect(readFileSync(file, "utf8")).toBe(`${JSON.stringify(readSettings(file), null, 2)}\n`);
  removeHooks(file);
  expect(readdirSync(folder)).toEqual([]);
});

test("hooks that were put after Stemma's, or in its group, keep their places", () => {
  const mixed = { hooks: [{ command: COMMAND }, ...BELL.hooks] };
  writeFileSync(file, JSON.stringify({ hooks: { Stop: [RECORDING.Stop, BELL, RECORDING.Stop], PreCompact: [mixed] } }));
  addHooks(file, ENFORCING);
  expect(readSettings(file).hooks).toMatchObject({
    Stop: [ENFORCING.Stop, BELL],
    PreCompact: [BELL, ENFORCING.PreCompact],
  });
  removeHooks(file);
  expect(readSettings(file)).toEqual({ hooks: { Stop: [BELL], PreCompact: [BELL] } });
});

test("a linked file stays linked, and keeps its permissions", () => {
  const target = join(folder, "dotfile.json");
  writeFileSync(target, "{}");
  chmodSync(target, 0o660);
  symlinkSync(target, file);
  addHooks(file, RECORDING);
  expect([lstatSync(file).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o660]);
  expect(readSettings(target).hooks?.Stop).toEqual([RECORDING.Stop]);

  rmSync(target);
  expect(() => addHooks(file, RECORDING)).toThrow("left as it is");
  expect(existsSync(target)).toBe(false);
});

test.each(['{ "model": ', "[]", '{ "hooks": { "Stop": "./bell" } }', '{ "model": "\xe9" }'])(
  "%s is refused and left alone",
  (before) => {
    writeFileSync(file, before, "latin1");
    expect(() => addHooks(file, RECORDING)).toThrow(`${file} does not hold valid settings`);
    expect(readFileSync(file, "latin1")).toBe(before);
  },
);

test.each(['Till\'s "$rules".md', "hook", "a --enforce"])("a command with the identity %s reads back", (identity) => {
  const command = { stemma: ["/opt/my node", "/opt/it's/stemma.js"], identity, enforce: false };
  expect(readCommand(writeCommand("codex", command))).toEqual(command);
});

test("only calls that can change something are asked about, and each program gets what it knows", () => {
  const codex = hookTable("codex", "stemma hook codex", true);
  const tools = ["Bash", "BashOutput", "Edit", "apply_patch", "Read", "TodoWrite", "mcp__bank__pay"];
  const matched = ({ matcher = "" }) => tools.filter((tool) => new RegExp(matcher).test(tool));
  expect(matched(codex.PreToolUse)).toEqual(["Bash", "Edit", "apply_patch", "mcp__bank__pay"]);
  expect(matched(ENFORCING.PostToolUseFailure)).toEqual(["Bash", "mcp__bank__pay"]);
  expect(codex.PostToolUseFailure).toBeUndefined();
  expect(codex).toMatchObject({
    SubagentStart: { hooks: [{ additionalContextLimit: 0 }] },
    SessionEnd: { hooks: [{ timeout: 3 }] },
  });
});
