import { expect, test } from "vitest";
import { resolutionsSchema } from "../schema/operations";
import { child, codes, Scene } from "../testing/given";
import { ADMIN, ROOT, staff } from "../testing/world";
import { compileReview } from "./decide";

function disagreeing(activation = {}) {
  const scene = new Scene(activation);
  scene.fork(ROOT, "a", "b");
  scene.prefer("a", "tone", "formal");
  scene.prefer("b", "tone", "casual");
  return scene;
}

test("a merge that selects a branch follows the replica that was named as its parent", () => {
  const scene = disagreeing();
  scene.commit({ type: "copy", mode: "replica", sequencer: "queue", parent: "a", child: child("twin") });
  const { reviewId } = scene.merge(["twin", "b"], "m", { authority: { select: "a" } });
  scene.handoff("a", "a2");
  expect(codes(scene.review(reviewId))).toEqual(["preference-conflict"]);
});

test("the same merge finds its review again after the selected parent has been handed off", () => {
  const scene = disagreeing();
  const { reviewId } = scene.merge(["a", "b"], "m", { authority: { select: "a" } });
  scene.handoff("a", "a2");
  expect(scene.merge(["a2", "b"], "m", { authority: { select: "a2" } }).reviewId).toBe(reviewId);
});

test("an operator's merge is not held to the review of an agent's, which policy cannot settle", () => {
  const scene = disagreeing({ policy: { mergeAuthority: "intersection" } });
  const asked = (caller) => codes(scene.merge(["a", "b"], "m", { authority: undefined }, caller).plan);
  expect(asked(scene.agent("a"))).toEqual(["authority-undecided", "preference-conflict"]);
  expect(asked(staff("operator"))).toEqual(["preference-conflict"]);
});

test.each([
  ["commitment-conflict", { rule: "plural" }, "rule"],
  ["preference-conflict", { drop: [] }, "drop"],
])("a resolution of the wrong kind for a %s never reaches a review", (code, fields, field) => {
  const { error } = resolutionsSchema.safeParse([{ finding: `${code}:0123456789abcdef`, reason: "why", ...fields }]);
  expect(error?.issues.map(({ path }) => path)).toEqual([[0, field]]);
});

test("the request as approved credits the approver with their resolution", () => {
  const scene = disagreeing();
  const { reviewId, plan } = scene.merge(["a", "b"], "m", {}, staff("operator"));
  const row = scene.facts.need("review", reviewId);
  const approved = { ...row.request, resolutions: [{ finding: plan.findings[0].id, rule: "plural", reason: "both" }] };
  const { settled } = compileReview(row, approved, scene.facts, scene.context(ADMIN)).plan;
  expect(settled.map(({ because }) => because)).toContain("Every value is kept. Settled by admin: both");
});
