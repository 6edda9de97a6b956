import { expect, test } from "vitest";
import { outcomeOf } from "./outcome";

test.each([
  ["refused", "PreToolUse:Bash hook error: [./guard.sh]: not here", {}],
  ["refused", "Hook PreToolUse:Edit denied this tool", {}],
  ["refused", "Bash operation blocked by hook:\n- not here", {}],
  ["refused", "Permission to use Bash with command rm -r x has been denied.", {}],
  ["refused", "Claude requested permissions to write to a.ts, but you haven't granted it yet.", {}],
  ["refused", "Error: This command requires approval", {}],
  ["refused", "Not on Fridays.", { toolDenialKind: "permission-rule" }],
  ["refused", "Not on Fridays.", { permissionDecision: { decision: "reject" } }],
  ["unknown", "The turn ended.", { toolDenialKind: "interrupted" }],
  ["unknown", "[Request interrupted by user for tool use]", {}],
  ["unknown", "<tool_use_error>Sibling tool call errored</tool_use_error>", {}],
  ["failed", "Exit code 1\nremote: push denied by a pre-receive hook", {}],
  ["failed", "Exit code 1\nBlocked by hook", {}],
  ["failed", "Permission denied (publickey).", {}],
  ["failed", "PostToolUse:Edit hook error: the linter failed", {}],
])("a call is %s if its error is %j, with %j", (outcome, text, record) => {
  expect(outcomeOf({ is_error: true }, record, text)).toBe(outcome);
});

test("the same words in a result that is no error mean nothing", () => {
  expect(outcomeOf({}, {}, "User rejected the offer")).toBe("succeeded");
});
