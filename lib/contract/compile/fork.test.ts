import { expect, test } from "vitest";
import { child, codes, refusal, Scene } from "../testing/given";
import { ADMIN, ROOT, staff } from "../testing/world";

const forkOf = (parent: string, fields = {}) => ({
  type: "fork",
  parent,
  children: [child("x"), child("y")],
  ...fields,
});

test("the request's rule comes before the commitment's, and that before the policy's", () => {
  const scene = new Scene({ policy: { forkRules: [{ rule: "service" }] } });
  scene.promise(ROOT, "asked", { onFork: "shared" });
  scene.promise(ROOT, "own", { onFork: "shared" });
  scene.promise(ROOT, "default");
  const { duties } = scene.commit(forkOf(ROOT, { rules: [{ commitment: "asked", rule: "assigned", to: "y" }] }));

  expect(duties.map(({ source }) => source)).toEqual(["request", "commitment", "policy"]);
  expect(["asked", "own", "default"].map((id) => scene.debtors(id))).toEqual([["y"], ["x", "y"], ["service:root"]]);
});

test("a prohibition from the policy beats the request, and leaves nothing to choose", () => {
  const scene = new Scene({ policy: { forkRules: [{ creditor: "cust*", rule: "prohibited" }] } });
  scene.promise(ROOT, "escrow");
  const { plan } = scene.request(forkOf(ROOT, { rules: [{ commitment: "escrow", rule: "shared" }] }));
  expect([codes(plan), plan.duties[0].choices, plan.continuity.normative]).toEqual([["fork-prohibited"], [], "broken"]);
});

test.each([
  [["safety", "speed"], ["x"]],
  [
    ["safety", "safety"],
    ["x", "y"],
  ],
])("a policy rule for a role counts only if one child has it: %j", (roles, debtors) => {
  const scene = new Scene({ policy: { forkRules: [{ rule: "assigned", role: "safety" }, { rule: "shared" }] } });
  scene.promise(ROOT, "refund");
  scene.commit(forkOf(ROOT, { children: [child("x", { role: roles[0] }), child("y", { role: roles[1] })] }));
  expect(scene.debtors("refund")).toEqual(debtors);
});

test("what is shared with other branches needs no rule, and is its last debtor's own", () => {
  const scene = new Scene();
  scene.promise(ROOT, "refund", { onFork: "shared" });
  scene.fork(ROOT, "a", "b");
  scene.commit(forkOf("a", { rules: [{ commitment: "refund", rule: "assigned", to: "x" }] }));
  expect(scene.debtors("refund")).toEqual(["b", "x"]);

  scene.send("b", "retire", { reason: "done" });
  expect(scene.manifest("x").commitments).toMatchObject([{ holding: "branch", debtors: ["x"] }]);
});

test("a rule for no commitment, or to no child, is a mistake", () => {
  const scene = new Scene();
  scene.promise(ROOT, "refund");
  expect(refusal(() => scene.request(forkOf(ROOT, { rules: [{ commitment: "refnud", rule: "shared" }] })))).toBe(
    "not-found",
  );
  expect(
    refusal(() => scene.request(forkOf(ROOT, { rules: [{ commitment: "refund", rule: "assigned", to: "z" }] }))),
  ).toBe("invalid-request");
  expect(refusal(() => scene.request(forkOf(ROOT, { children: [child("x"), child("x")] })))).toBe("duplicate-id");
});

test("the same request finds its review, and the ids that the children were given, even after a handoff", () => {
  const scene = new Scene();
  scene.promise(ROOT, "refund");
  const unnamed = (parent: string) => forkOf(parent, { children: [{ name: "x" }, { name: "y" }] });
  const first = scene.request(unnamed(ROOT));
  scene.handoff(ROOT, "next");
  const again = scene.request(unnamed("next"), staff("operator"));

  expect(again.reviewId).toBe(first.reviewId);
  expect(again.plan.children.map(({ id, parents }) => [id, parents])).toEqual(
    first.plan.children.map(({ id }) => [id, ["next"]]),
  );
  expect(again.plan.basis).toBe(first.plan.basis);
});

test("what would now be a refusal shows as a finding, and the reviewer can cure it", () => {
  const scene = new Scene();
  scene.promise(ROOT, "refund");
  const { reviewId } = scene.request(forkOf(ROOT, { children: [child("x", { scopes: ["pay.refund"] }), child("y")] }));
  scene.send(ROOT, "authority.narrow", { scopes: ["mail.send"] });
  expect(codes(scene.review(reviewId))).toEqual(["scope-exceeded", "commitment-unassigned"]);

  scene.approve(reviewId, { rules: [{ commitment: "refund", rule: "shared" }], children: [{ id: "x", scopes: [] }] });
  expect(scene.manifest("x").authority.scopes).toEqual([]);
});

test("unrelated work on another branch leaves the basis as it was", () => {
  const scene = new Scene();
  scene.fork(ROOT, "a", "b");
  scene.promise("a", "refund");
  const { reviewId, plan } = scene.request(forkOf("a"));
  scene.promise("b", "minor", { consequential: false });
  scene.fork("b", "c", "d");
  expect(scene.review(reviewId).basis).toBe(plan.basis);

  scene.prefer("a", "tone", "formal");
  expect(scene.review(reviewId).basis).not.toBe(plan.basis);
});

test("policy can keep a requester from approving their own request", () => {
  const scene = new Scene({ policy: { separateApprover: true } });
  scene.promise(ROOT, "refund");
  const { reviewId } = scene.request(forkOf(ROOT));
  const answers = { rules: [{ commitment: "refund", rule: "shared" }] };
  expect(refusal(() => scene.approve(reviewId, answers, ADMIN))).toBe("forbidden");
  expect(scene.approve(reviewId, answers, staff("reviewer")).verdict).toBe("permitted");
});

test("an agent's rules are kept as suggestions, and it may not name a role", () => {
  const scene = new Scene();
  scene.promise(ROOT, "refund");
  const rules = [{ commitment: "refund", rule: "service" }];
  const { reviewId } = scene.request(forkOf(ROOT, { rules }), scene.agent(ROOT));

  expect(scene.facts.need("review", reviewId).suggestions).toEqual({ rules });
  expect(refusal(() => scene.approve(reviewId))).toBe("still-blocked");
  expect(
    refusal(() =>
      scene.request(forkOf(ROOT, { children: [child("x", { role: "safety" }), child("y")] }), scene.agent(ROOT)),
    ),
  ).toBe("forbidden");
});

test("a fork may have 1,000 children, unless so much is shared that their manifests cannot be sent", () => {
  const scene = new Scene();
  const children = Array.from({ length: 1000 }, (_, n) => child(`c${n}`));
  const ids = [..."abcdef"];
  for (const id of ids) scene.promise(ROOT, id, { onFork: "shared" });
  expect(refusal(() => scene.request(forkOf(ROOT, { children })))).toBe("too-large");

  const rules = ids.slice(1).map((commitment) => ({ commitment, rule: "assigned", to: "c7" }));
  expect(scene.commit(forkOf(ROOT, { children, rules })).children).toHaveLength(1000);
  expect(
    scene.merge(
      children.map(({ id }) => id),
      "m",
    ).plan.children[0].commitments,
  ).toHaveLength(6);
});
