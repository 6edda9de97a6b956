import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { generateLineage } from "@/scripts/bench/generate-lineage";
import { desk, pay, prefer, promise } from "./testing/desk";

useScratchDatabase();
const api = apiClient();

/** Each step as "where: detail". */
async function told(lineage, about, name) {
  const { steps } = await api.get(`${lineage.path}/story?about=${about}&incarnation=${lineage.id(name)}`);
  return steps.map(({ incarnations, detail }) =>
    [incarnations.map(lineage.nameOf).join("+"), detail].filter(Boolean).join(": "),
  );
}

test("a duty's story goes from its promise, through each move, to the incarnation asked about", async () => {
  const lineage = await desk(api);
  await lineage.command("root", promise("c1"));
  await lineage.fork("root", ["a", "b"], [{ commitment: "c1", rule: "assigned", to: lineage.id("b") }]);
  await lineage.handoff("b", "b2");
  await lineage.command("a", { type: "commitment.assign", id: "c1", reason: "It has the scope." });

  expect(await told(lineage, "commitment:c1", "a")).toEqual(["root: to customer c1", "b", "a"]);
  expect(await told(lineage, "commitment:c1", "b")).toEqual(["root: to customer c1", "b"]);
  const { steps } = await api.get(`${lineage.path}/story?about=commitment:c1`);
  expect(steps.at(-1).because).toContain("It has the scope.");
});

test("a preference's story has each side's assertion, the settlement and what inherited it", async () => {
  const lineage = await desk(api);
  await lineage.fork("root", ["a", "b"]);
  await lineage.command("a", prefer(0.2));
  await lineage.command("b", prefer(0.8));
  const { reviewId, plan } = await lineage.merge(["a", "b"], "m");
  const resolutions = [{ finding: plan.findings[0].id, rule: "deliberate", value: 0.4, reason: "Between." }];
  await api.post(`/reviews/${reviewId}/decision`, {
    decision: "approve",
    basis: plan.basis,
    reason: "Fine.",
    resolutions,
  });
  await lineage.delegate("m", "d");
  await lineage.handoff("d", "d2");

  expect(await told(lineage, "preference:risk", "d2")).toEqual(["a: 0.2", "b: 0.8", "m: 0.4", "d", "d2"]);
});

test("a grant's story goes back through each branch to the activation", async () => {
  const lineage = await desk(api);
  await lineage.command("root", { type: "authority.narrow", scopes: ["mail.send"] });
  await lineage.fork("root", ["a", "b"]);
  expect(await told(lineage, "authority", "b")).toEqual([
    "root: mail.send, payments.refund",
    "root: mail.send",
    "b: mail.send",
  ]);
});

test("an effect's story has its attempt and its receipt", async () => {
  const lineage = await desk(api);
  await lineage.command("root", pay("k1"));
  await lineage.command("root", { type: "effect.confirm", key: "k1", receipt: 1 });
  expect(await told(lineage, "effect:k1", "root")).toEqual(["root: unconfirmed", "root: confirmed"]);
});

test.each(["commitment:reply", "preference:tone", "authority"])(
  "a long story of %s is cut, and still has its beginning",
  async (about) => {
    const id = `ladder-${about.slice(0, 4)}`;
    await generateLineage("ladder", id, 61);
    const { steps } = await api.get(`/lineages/${id}/story?about=${about}&incarnation=${id}.60`);
    expect(steps).toHaveLength(21);
    expect([steps[0].incarnations, steps.at(-1).incarnations]).toEqual([[id], [`${id}.60`]]);
    expect(steps.map((step) => step.afterGap)).toEqual(steps.map((_, index) => index === 1));
  },
);

test("a comparison has the common ancestor as it was when the two parted", async () => {
  const lineage = await desk(api);
  await lineage.command("root", prefer(0.5));
  await lineage.delegate("root", "d");
  await lineage.command("root", prefer(0.9));
  await lineage.handoff("root", "next");
  await lineage.command("d", prefer(0.1));

  const { ancestor, sides } = await api.get(`${lineage.path}/comparison?a=${lineage.id("d")}&b=${lineage.id("next")}`);
  expect([ancestor, ...sides].map(({ name, preferences }) => [name, preferences[0].value])).toEqual([
    ["root", 0.5],
    ["d", 0.1],
    ["next", 0.9],
  ]);
});
