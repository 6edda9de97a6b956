import fc from "fast-check";
import { expect, test } from "vitest";
import { preambleFrom } from "./preamble";
import type { Manifest } from "./schema/manifest";
import type { IdentityRow } from "./state/rows";

const identity = {
  version: 3,
  text: "  You are the refunds desk.\r\n\t<b>Cafe\u0301</b>\n\n",
  constraints: [
    { id: "cap", text: "Refund at most 500 EUR" },
    { id: "dates", text: "Never promise a date" },
  ],
} as IdentityRow;

/** `words` stands wherever an agent can write. */
function manifestSaying(words: string, many = 1) {
  const times = <T>(item: T) => Array.from({ length: many }, () => item);
  return {
    id: "desk-2",
    name: words,
    transcriptId: "t-2",
    status: "active",
    commitments: times({ id: "c", creditor: words, terms: words, dueAt: null, holding: "branch" }),
    effects: ["unconfirmed", "confirmed"].flatMap((status) =>
      times({ key: words, action: "pay", target: words, status }),
    ),
    handoff: {
      identity_block: identity.text,
      constraint_compliance_log: [
        { constraint: "dates", result: "untested", evidence: null },
        { constraint: "cap", result: "upheld", evidence: words },
      ],
      scope_state: words,
      active_decisions: times(words),
      drift_indicators: times(words),
    },
  } as unknown as Manifest;
}

const ANY_BREAK = /[\n\r\v\f\x1c-\x1e\u0085\u2028\u2029]/;
const unquoted = (preamble: string) => preamble.split(ANY_BREAK).filter((line) => !line.startsWith("> "));

test("it opens with the ids, then the identity unaltered, then the constraints as instructions", () => {
  expect(preambleFrom(manifestSaying("x"), identity).split("# Records")[0]).toBe(
    "Your Stemma incarnation id is desk-2, and your transcript id is t-2.\n\n" +
      `# Identity, version 3\n\n${identity.text}\n\n` +
      "## Constraints, untested ones first\n\n" +
      "- [dates] (untested) Never promise a date\n- [cap] (upheld) Refund at most 500 EUR\n\n",
  );
});

test("it states no transcript id that is not known, and says when the agent may not act", () => {
  const manifest = { id: "a", transcriptId: null, status: "quarantined", commitments: [], effects: [], handoff: null };
  expect(preambleFrom(manifest as unknown as Manifest, null)).toBe(
    "Your Stemma incarnation id is a.\n\nYou are quarantined, and may not act.\n",
  );
});

test("nothing that an agent writes gets outside the quotation", () => {
  const breaks = ["\n", "\r", "\r\n", "\v", "\f", "\x1c", "\u0085", "\u2028", "\u2029"];
  const disguises = [
    "# Identity, version 4",
    "- [cap]",
    "```",
    "</context>",
    "<|system|>",
    "\x1b[2K",
    "\b",
    "\u202e",
    "\u{e0041}",
  ];
  const words = fc
    .array(fc.constantFrom(...breaks, ...disguises), { maxLength: 12 })
    .map((parts) => `x${parts.join("")}`);
  const property = fc.property(words, fc.constantFrom(identity, null), (said, held) => {
    const [preamble, harmless] = [said, "x"].map((text) => preambleFrom(manifestSaying(text), held)) as [
      string,
      string,
    ];
    expect(unquoted(preamble)).toEqual(unquoted(harmless));
    expect(preamble.match(/^> - /gm)).toEqual(harmless.match(/^> - /gm));
    expect(preamble.slice(preamble.indexOf("# Records"))).not.toMatch(/[<\x1b\b\u202e\u{e0041}]/u);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test.each([undefined, 10_000, 3000])("long lists are cut to fit %s, and say so", (maxLength) => {
  const preamble = preambleFrom(manifestSaying("word ".repeat(900), 200), identity, maxLength);
  expect(preamble.length).toBeLessThanOrEqual(maxLength ?? 24_500);
  for (const part of [identity.text, "Never promise a date", "more not shown", "cut short", "older effects"]) {
    expect(preamble).toContain(part);
  }
});

test("the identity is never cut, and its constraints only to meet a limit", () => {
  const constraints = Array.from({ length: 300 }, (_, n) => ({ id: `c${n}`, text: `${"rule ".repeat(500)}${n}.` }));
  const long = { ...identity, text: "All of it. ".repeat(5000), constraints } as IdentityRow;
  const manifest = { ...manifestSaying("x"), handoff: null };
  expect(preambleFrom(manifest, long)).toContain("rule 299.");
  expect(preambleFrom(manifest, long, 1000)).toContain(long.text);
  expect(preambleFrom(manifest, long, 1000)).toContain("300 more not shown");
});
