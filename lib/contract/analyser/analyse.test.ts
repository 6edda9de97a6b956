import { describe, expect, test } from "vitest";
import { parse } from "../parse";
import { analyse } from "./analyse";
import { transitionSchema } from "./schema";

const report = (document) => analyse(parse(transitionSchema, document));
const found = (document) => report(document).findings.map(({ code, ref }) => (ref ? `${code} ${ref}` : code));
const one = { parents: [{}], children: [{ principal: "p" }] };
const merge = (...parents) => ({ operation: "merge", parents, children: [{}], policy: { newMergePrincipal: true } });
const owing = (...commitments) => ({ commitments });
const paid = (...ids) => ({ effectReceipts: ids.map((id) => ({ id })) });
const preferring = (value) => ({ preferences: [{ key: "tone", value }] });

describe("the analyser", () => {
  test.each([
    ["an empty document", {}, ["operation-missing", "parent-missing", "child-missing"]],
    [
      "nulls",
      { operation: null, parents: null, children: [{}], policy: null },
      ["operation-missing", "parent-missing"],
    ],
    ["an unknown operation", { ...one, operation: "constructor" }, ["operation-unknown"]],
    ["an activation", { operation: "activate", children: [{}], vendor: 1 }, []],
    ["a copy without one history", { ...one, operation: "copy" }, ["independent-authors"]],
    ["a sound replica", { ...one, operation: "replica", policy: { singleAuthoritativeHistory: true } }, []],
    [
      "replicas of two principals",
      { ...one, operation: "replica", children: [{ principal: "a" }, { principal: "b" }] },
      ["independent-authors", "principal-split"],
    ],
    ["replicas of none", { ...one, operation: "replica", children: [{}] }, ["independent-authors", "principal-split"]],
    ["a fork without a rule", { ...one, operation: "fork" }, ["commitment-unassigned"]],
    [
      "a reset that forgets",
      { operation: "reset", parents: [paid("a", "b", 3, "b")], children: [paid("a")] },
      ["receipt-lost b", "receipt-lost 3"],
    ],
    ["a handoff that forgets", { ...one, operation: "handoff", parents: [paid("a")] }, ["receipt-lost a"]],
    ["a merge of one", { ...one, operation: "merge" }, ["parents-too-few", "authority-undecided"]],
    ["differing preferences", merge(preferring(1), preferring("1"), preferring(null)), ["preference-conflict tone"]],
    ["one value written two ways", merge(preferring({ a: 1, b: 2 }), preferring({ b: 2, a: 1 })), []],
    ["differing terms", merge(owing({ id: "c", terms: 1 }), owing({ id: "c", terms: 2 })), ["commitment-conflict c"]],
    ["one side ended it", merge(owing({ id: "c" }), owing({ id: "c", status: "released" })), ["commitment-conflict c"]],
    ["one side says less", merge(owing({ id: "c" }), owing({ id: "c", status: "active", terms: "pay" })), []],
  ])("%s", (_, document, expected) => expect(found(document)).toEqual(expected));

  test("a commitment is lost only if it is active, the children list theirs, and the service does not hold it", () => {
    const parents = [owing({ id: "a" }, { id: "b" }, { id: "c", status: "discharged" })];
    const fork = (children, forkCommitments) =>
      found({ operation: "fork", parents, children, policy: { forkCommitments } });
    expect(fork([owing({ id: "a" }), {}], "assigned")).toEqual(["commitment-lost b"]);
    expect(fork([{}, {}], "assigned")).toEqual([]);
    expect(fork([owing(), owing()], "service")).toEqual([]);
  });

  test("the report follows from the findings", () => {
    const blocked = report({ ...one, operation: "fork", parents: [owing({ id: "a" }, { id: "a" }, {})] });
    expect(blocked).toMatchObject({
      verdict: "BLOCK OR REVIEW",
      operationalContinuity: "underdetermined",
      phenomenalContinuity: "not assessed",
      inheritedCommitments: ["a"],
      issues: [blocked.findings[0].message],
      controls: [expect.stringContaining("own scopes"), expect.stringContaining("1 promise or receipt with no id")],
    });
    expect(report({ ...one, operation: "reset" })).toMatchObject({
      verdict: "CONTINUATION PERMITTED",
      operationalContinuity: "supported under policy",
    });
  });

  test("a field of the wrong type is refused by name, and not guessed at", () => {
    expect(() => report({ policy: { newMergePrincipal: "false" } })).toThrow("'policy.newMergePrincipal' must be true");
    expect(() => report({ parents: [{ commitments: ["c"] }] })).toThrow(
      "'parents[0].commitments[0]' must be an object",
    );
  });

  test("a value that cannot be compared is refused", () => {
    for (const text of ["1e999", "[".repeat(50_000) + "]".repeat(50_000)]) {
      expect(() => report(merge(preferring(JSON.parse(text)), preferring(1)))).toThrow(
        "'parents[0].preferences[0].value' must be",
      );
    }
  });

  test("a reset whose receipts are misspelt says that it traced none", () => {
    const controlsWith = (parent) => report({ operation: "reset", parents: [parent], children: [{}] }).controls.join();
    expect(controlsWith({ effectReciepts: [{ id: "r1" }] })).toContain("No parent has an 'effectReceipts' list");
    expect(controlsWith({ effectReceipts: [] })).not.toContain("effectReceipts");
  });

  test.each(["Tone", " tone", "tone.", "ｔｏｎｅ"])(
    "the key %j is not 'tone', and the report points at the likeness",
    (key) => {
      const { findings, controls } = report(merge(preferring(1), { preferences: [{ key, value: 2 }] }));
      expect(findings).toEqual([]);
      expect(controls.at(-1)).toContain(`'tone' and '${key}'`);
    },
  );
});

describe("what was not checked or not understood", () => {
  const c = { id: "c" };
  const fork = (parent, children, forkCommitments: unknown = "assigned") => ({
    operation: "fork",
    parents: [parent],
    children,
    policy: { forkCommitments },
  });

  test.each([
    ["The status 'Active'", fork(owing({ ...c, status: "Active" }), [owing(), owing()])],
    ["The status 'open'", fork(owing({ ...c, status: "open" }), [owing(), owing()])],
    ["is 'none'", fork({}, [{}, {}], "none")],
    ["prohibits this fork", fork({}, [{}, {}], "prohibited")],
    ["is true", fork({}, [{}, {}], true)],
    ['is {"c":"a"}', fork({}, [{}, {}], { c: "a" })],
    ["More than one child lists 'c'", fork(owing(c), [owing(c), owing(c)])],
    ["did not reach every child", fork(paid("r"), [paid("r"), paid()])],
    ["No child has a 'commitments' list", fork(owing(c), [{}, {}])],
    ["How it ended was not checked", fork(owing(c), [owing({ ...c, status: "released" }), owing()])],
    [
      "a rule for forks",
      {
        operation: "reset",
        parents: [{ ...owing(c), ...paid() }],
        children: [owing()],
        policy: { forkCommitments: "service" },
      },
    ],
  ])("keeps the verdict, and warns: %s", (warning, document) => {
    expect(report(document)).toMatchObject({
      verdict: "CONTINUATION PERMITTED",
      warnings: [expect.stringContaining(warning)],
    });
  });

  test("a clean fork has no warning, and a falsy rule is no rule", () => {
    expect(
      report(
        fork({ ...owing(c), ...paid("r") }, [
          { ...owing(c), ...paid("r") },
          { ...owing(), ...paid("r") },
        ]),
      ).warnings,
    ).toEqual([]);
    for (const rule of [false, 0, "", " "]) expect(found(fork({}, [{}, {}], rule))).toEqual(["commitment-unassigned"]);
  });
});
