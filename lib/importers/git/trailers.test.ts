import fc from "fast-check";
import { expect, test } from "vitest";
import { id } from "@/lib/contract/schema/primitives";
import { fuzzing } from "../testing/mutations";
import { claimsIn, sessionsNamed } from "./trailers";

const UUID = "5d0c2a9e-61f3-4b7a-9c44-0e8b7f21a6d3";

const NAMING = [
  ["Agent-Session: night-shift-7", "night-shift-7"],
  [`Officer-Session: ${UUID}`, UUID],
  [`Copilot-Session: ${UUID}`, UUID],
  [`Entire-Session: 2027-01-04-${UUID}`, UUID],
  [`Replit-Commit-Session-Id: ${UUID}`, UUID],
  [`Agent-Logs-Url: https://example.com/shop/sessions/${UUID}/?tab=log`, UUID],
  [`Amp-Thread-ID: https://example.com/threads/T-${UUID}`, `T-${UUID}`],
  ["Claude-Session: https://example.com/code/session_01Ab", "session_01Ab"],
  ["  * AGENT-session:s1\r\n\r\nMore words after it.", "s1"],
  [`Fix the cart Agent-Session: ${UUID}, and the till`, UUID],
];

test.each(NAMING)("%j names its session", (text, expected) => {
  expect([...sessionsNamed(claimsIn(`Subject\n\n${text}`).transcriptIds).keys()]).toEqual([expected]);
});

test("a squash may carry several, each counted once", () => {
  const message = "Squash\n\n* One\n\nAgent-Session: a\n\n* Two\n\nAgent-Session: b\nAgent-Session: a";
  expect(claimsIn(message).transcriptIds).toEqual(["a", "b"]);
});

test.each([
  ["Co-Authored-By: Claude <noreply@anthropic.com>", true],
  ["Co-authored-by: Copilot <copilot@example.com>", true],
  ["Assisted-by: some-model", true],
  ["Agent-Session: unknown", true],
  [`Agent-Session: stemma_token_${"a1".repeat(32)}`, true],
  ["Co-authored-by: Claude <claude@example.com>", false],
  ["Co-authored-by: Returns desk <returns@example.com>", false],
  ["Explain the Agent-Session: trailer in the manual", false],
])("%j names no session", (text, byAgent) => {
  expect(claimsIn(`Subject\n\n${text}`)).toEqual({
    transcriptIds: [],
    delegates: new Map(),
    mentions: [],
    checkpoints: [],
    byAgent,
  });
});

test.each([
  ["User-Agent-Session: s1", ["s1"]],
  [`Tally-Session: claude_code:${UUID}`, [`claude_code:${UUID}`, UUID]],
  [`Fix the cart tally-session-id: ${UUID}.`, [UUID]],
  [`Tally-Session: https://example.com/s/${UUID}`, [UUID]],
  ["Explain the Tally-Session: trailer", []],
])("%j only mentions what may be a session", (text, mentions) => {
  expect(claimsIn(`Subject\n\n${text}`)).toEqual({
    transcriptIds: [],
    delegates: new Map(),
    mentions,
    checkpoints: [],
    byAgent: false,
  });
});

test("a damaged message gives only valid ids", () => {
  const damage = fc.tuple(fc.constantFrom(...NAMING), fc.nat(90), fc.string({ unit: "binary", maxLength: 6 }));
  const property = fc.property(damage, ([[text], at, noise]) =>
    claimsIn(text.slice(0, at) + noise + text.slice(at)).transcriptIds.every((found) => id.safeParse(found).success),
  );
  fc.assert(property, fuzzing(500));
});

test("a subagent's line belongs to the trailer above it, also where a squash quotes them", () => {
  const lines = ["  Agent-Session: a", "  Agent-Subagent: one", "  Agent-Session: b", "  Agent-Parent: root", ""];
  const { transcriptIds, delegates } = claimsIn([...lines, "Agent-Session: a", "", "Agent-Subagent: two"].join("\n"));
  expect(transcriptIds).toEqual(["a@one", "b", "a"]);
  expect(Object.fromEntries(delegates)).toEqual({
    "a@one": { transcriptId: "a", key: "one", origin: { type: "delegate", session: "a" } },
    b: { transcriptId: "b", origin: { type: "delegate", session: "root" } },
  });
});
