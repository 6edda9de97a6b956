import { describe, expect, test } from "vitest";
import { codes, refusal, Scene } from "../testing/given";
import { ADMIN, ROOT, staff } from "../testing/world";

function forked(activation = {}, ...ids: string[]) {
  const scene = new Scene(activation);
  scene.prefer(ROOT, "risk", 0.5);
  scene.fork(ROOT, "a", "b", ...ids);
  return scene;
}

describe("commitments", () => {
  test.each([
    ["one subject and creditor", { subject: "order/7" }, { subject: "order/7" }, true],
    ["one subject, two creditors", { subject: "order/7" }, { subject: "order/7", creditor: "other" }, false],
    [
      "the last item, promised to two",
      { subject: "item", exclusive: true },
      { subject: "item", creditor: "other" },
      true,
    ],
    ["no subject, different terms", {}, { terms: "replace" }, true],
    ["no subject, the same terms", {}, {}, false],
    ["no subject, one of them minor", {}, { terms: "replace", consequential: false }, false],
    ["a subject on one side only", { subject: "order/7" }, { terms: "replace" }, false],
  ])("%s", (_, one, other, clashes) => {
    const scene = forked();
    scene.promise("a", "one", one);
    scene.promise("b", "other", other);
    expect(codes(scene.merge(["a", "b"], "m").plan)).toEqual(clashes ? ["commitment-conflict"] : []);
  });

  test("one refund paid twice is flagged, even if a third branch paid", () => {
    const scene = forked({}, "c");
    for (const id of ["a", "c"]) {
      scene.promise(id, `by-${id}`, { subject: "order/7" });
      scene.send(id, "commitment.discharge", { id: `by-${id}`, evidence: "paid" });
    }
    expect(scene.merge(["a", "b"], "m").plan.findings).toMatchObject([
      { ref: "order/7", sides: [{ principal: "a" }, { principal: "c" }] },
    ]);
  });

  test("a clash that one merge kept is not raised by the next, until a new promise joins it", () => {
    const scene = forked({}, "c", "d");
    for (const id of ["a", "b", "d"]) scene.promise(id, `by-${id}`, { subject: "order/7" });
    const { reviewId, plan } = scene.merge(["a", "b"], "ab");
    scene.approve(reviewId, { resolutions: [{ finding: plan.findings[0].id, drop: [], reason: "two parcels" }] });

    expect(codes(scene.merge(["ab", "c"], "abc").plan)).toEqual([]);
    expect(codes(scene.merge(["abc", "d"], "all").plan)).toEqual(["commitment-conflict"]);
  });

  test("only a commitment in the clash can be dropped", () => {
    const scene = forked();
    for (const id of ["a", "b"]) scene.promise(id, `by-${id}`, { subject: "order/7" });
    scene.promise("a", "unrelated", { subject: "order/8" });
    const { reviewId, plan } = scene.merge(["a", "b"], "m");
    const resolutions = [
      { finding: plan.findings[0].id, drop: [{ commitment: "unrelated", as: "violated" }], reason: "slip" },
    ];
    expect(refusal(() => scene.approve(reviewId, { resolutions }))).toBe("still-blocked");
    expect(refusal(() => scene.merge(["a", "b"], "m", { resolutions }))).toBe("invalid-request");
  });
});

describe("preferences", () => {
  const ruled = (rule: object) => ({ policy: { preferenceRules: [{ proposition: "risk", ...rule }] } });

  test.each([
    [{ rule: "veto", role: "b" }, [0.2, 0.8], 0.8],
    [{ rule: "priority", roles: ["legal", "a", "b"] }, [0.2, 0.8], 0.2],
    [{ rule: "average" }, [0.25, 0.75], 0.5],
    [{ rule: "latest" }, [0.2, 0.8], 0.8],
    [{ rule: "plural" }, [0.2, 0.8], null],
    [{ rule: "sole-revision" }, [0.2, 0.5], 0.2],
  ])("policy %j settles %j as %j", (rule, [a, b], value) => {
    const scene = forked(ruled(rule));
    scene.prefer("a", "risk", a);
    scene.prefer("b", "risk", b);
    scene.merge(["b", "a"], "m");
    expect(scene.manifest("m").preferences).toMatchObject([
      {
        value,
        reconciliation: { rule: rule.rule, by: { kind: "policy", id: "1" } },
        assertions: [{ value: a }, { value: b }],
      },
    ]);
  });

  test.each([
    [{ rule: "veto", role: "legal" }, 0.8],
    [{ rule: "average" }, "high"],
    [{ rule: "sole-revision" }, 0.8],
  ])("policy %j gives no answer against %j", (rule, value) => {
    const scene = forked(ruled(rule));
    scene.prefer("a", "risk", 0.2);
    scene.prefer("b", "risk", value);
    expect(codes(scene.merge(["a", "b"], "m").plan)).toEqual(["preference-conflict"]);
  });

  test("a rule survives an unrelated new version, but not being removed and put back", () => {
    const { policy } = ruled({ rule: "latest" });
    const scene = forked({ policy }, "c");
    scene.prefer("a", "risk", 0.2);
    scene.act({ caller: ADMIN, policy: { ...policy, repeatable: ["mail.send"] } });
    expect(codes(scene.merge(["a", "b"], "ab").plan)).toEqual([]);

    for (const version of [{}, policy]) scene.act({ caller: ADMIN, policy: version });
    expect(codes(scene.merge(["ab", "c"], "m").plan)).toEqual(["preference-conflict"]);
  });

  test("a plural preference that meets a different one is a conflict again, and a resolution names who gave it", () => {
    const scene = forked({}, "c");
    scene.prefer("a", "risk", 0.2);
    const { reviewId, plan } = scene.merge(["a", "b"], "ab");
    scene.approve(
      reviewId,
      { resolutions: [{ finding: plan.findings[0].id, rule: "plural", reason: "unsure" }] },
      staff("reviewer", "risk desk"),
    );

    expect(scene.manifest("ab").preferences).toMatchObject([
      { state: "plural", values: [0.2, 0.5], reconciliation: { by: { name: "risk desk" } } },
    ]);
    expect(scene.merge(["ab", "c"], "m").plan.findings.map(({ id }) => id)).toEqual([plan.findings[0].id]);
  });
});

describe("authority", () => {
  test("policy mints the intersection for an operator, and never for an agent", () => {
    const scene = forked({ policy: { mergeAuthority: "intersection" } });
    scene.send("a", "authority.narrow", { scopes: ["pay.refund"] });
    expect(codes(scene.merge(["a", "b"], "m", {}, scene.agent("a")).plan)).toEqual(["authority-undecided"]);

    scene.merge(["a", "b"], "m", { authority: undefined }, staff("operator"));
    expect(scene.manifest("m")).toMatchObject({ role: null, authority: { scopes: ["pay.refund"] } });
    expect(scene.openReviews).toEqual([]);
  });

  test("a minted grant takes nothing from a revoked one, and ends with the earliest that is active", () => {
    const scene = forked({}, "c");
    scene.send("a", "authority.grant", {
      scopes: ["deploy.prod"],
      expiresAt: "2027-02-01T00:00:00Z",
      reason: "release",
    });
    scene.send("a", "authority.revoke", { reason: "misused" });
    scene.send("b", "authority.grant", {
      scopes: ["mail.send"],
      expiresAt: "2027-03-01T01:00:00+01:00",
      reason: "campaign",
    });
    expect(refusal(() => scene.merge(["a", "b"], "m", { authority: { mint: ["deploy.prod"] } }))).toBe(
      "scope-exceeded",
    );
    expect(scene.merge(["a", "b", "c"], "m").plan.children[0].authority.expiresAt).toBe("2027-03-01T00:00:00.000Z");
  });
});

test("a merged document keeps what each parent said, and a violation wins", () => {
  const scene = forked({
    identity: { text: "Be careful.", author: "lead", constraints: [{ id: "cap", text: "At most 500" }] },
  });
  scene.handoff("a", "a2", {
    constraint_compliance_log: [{ constraint: "cap", result: "violated" }],
    active_decisions: ["one"],
  });
  scene.handoff("b", "b2", {
    constraint_compliance_log: [{ constraint: "cap", result: "upheld" }],
    active_decisions: ["two"],
  });
  scene.merge(["b2", "a2"], "m");
  expect(scene.manifest("m").handoff).toMatchObject({
    constraint_compliance_log: [{ result: "violated" }],
    active_decisions: ["one", "two"],
    scope_state: "a2\n\nb2",
  });

  scene.act({
    caller: ADMIN,
    identity: { text: "Be careful.", author: "lead", constraints: [{ id: "cap", text: "At most 200" }] },
  });
  expect(scene.manifest("m").handoff?.constraint_compliance_log).toMatchObject([{ result: "untested" }]);
});

test("where policy wants a separate approver, a reviewer's resolution of their own merge is a suggestion", () => {
  const scene = forked({ policy: { separateApprover: true } });
  scene.prefer("a", "risk", 0.2);
  const resolutions = [{ finding: scene.merge(["a", "b"], "m").plan.findings[0].id, rule: "plural", reason: "mine" }];
  const { plan, reviewId } = scene.merge(["a", "b"], "m", { resolutions });
  expect([codes(plan), scene.facts.need("review", reviewId).suggestions]).toEqual([
    ["preference-conflict"],
    { resolutions },
  ]);
});

test("a value that won an earlier merge is no later for it", () => {
  const scene = forked({ policy: { preferenceRules: [{ proposition: "risk", rule: "latest" }] } }, "c");
  scene.prefer("a", "risk", 0.1);
  scene.prefer("b", "risk", 0.2);
  scene.prefer("c", "risk", 0.3);
  scene.merge(["a", "b"], "ab");
  expect(scene.merge(["ab", "c"], "m").plan.children[0].preferences).toMatchObject([{ value: 0.3 }]);
});
