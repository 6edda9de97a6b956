import { describe, expect, test } from "vitest";
import { sumsOf } from "../amounts";
import { child, refusal, Scene } from "../testing/given";
import { ADMIN, ROOT, staff } from "../testing/world";
import { liftDenial } from "./approvals";

const HOUR = 3_600_000;
const euros = (value: string, fields = {}) => ({ amount: { value, unit: "EUR" }, ...fields });
const under = (...rules: object[]) =>
  new Scene({ policy: { acts: rules.map((rule) => ({ action: "pay.*", ...rule })) } });
const asking = (scene: Scene, key: string, fields = {}, on = ROOT) => refusal(() => scene.begin(on, key, fields));
const confirm = (scene: Scene, key: string) => scene.send(ROOT, "effect.confirm", { key, receipt: 1 });
const absent = (scene: Scene, key: string, attempt = 1) =>
  scene.send(ROOT, "effect.readback", { key, attempt, outcome: "absent", evidence: "declined" });
const waiting = (scene: Scene) => scene.openReviews.at(-1).id;
const reject = (scene: Scene, review = waiting(scene)) =>
  scene.act({ caller: ADMIN, review, decision: { decision: "reject", reason: "no" } });

test("sums are exact, and keep their decimal places", () => {
  const amounts = ["0.10", "0.2", "99999999999999999999.000000000000000001"].map((value) => ({ value, unit: "EUR" }));
  expect(sumsOf(amounts.slice(0, 2))).toEqual([{ value: "0.30", unit: "EUR" }]);
  expect(sumsOf([...amounts, { value: "7", unit: "USD", times: 3 }]).map(({ value }) => value)).toEqual([
    "99999999999999999999.300000000000000001",
    "21",
  ]);
});

describe("limits", () => {
  test("only the entries in the act's unit count, and one of them must", () => {
    const scene = under({ unit: "EUR", max: "10" }, { unit: "JPY", max: "1000" });
    expect(asking(scene, "1", { amount: { value: "500", unit: "JPY" } })).toBe("not refused");
    expect(asking(scene, "2", euros("500"))).toBe("limit-exceeded");
    expect(() => scene.begin(ROOT, "3", { amount: { value: "1", unit: "eur" } })).toThrow(
      "in EUR or JPY, and this act's is in eur",
    );
    expect(scene.begin(ROOT, "4", { action: "mail.send" })).toBe("proceed");
  });

  test("a total by creditor needs one, and its window slides", () => {
    const scene = under({ unit: "EUR", total: { max: "10", per: "creditor", hours: 1 } });
    expect(asking(scene, "0", euros("1"))).toBe("amount-required");
    scene.begin(ROOT, "1", euros("10", { for: "a" }));
    expect(asking(scene, "2", euros("10", { for: "b" }))).toBe("not refused");
    scene.time += HOUR - 1;
    expect(asking(scene, "3", euros("0.01", { for: "a" }))).toBe("limit-exceeded");
    scene.time += 1;
    expect(asking(scene, "3", euros("10", { for: "a" }))).toBe("not refused");
  });

  test("a confirmed key is still done when a limit has come since", () => {
    const scene = under();
    scene.begin(ROOT, "1", euros("900"));
    confirm(scene, "1");
    scene.act({ caller: ADMIN, policy: { acts: [{ action: "*", unit: "EUR", max: "5" }] } });
    expect(scene.begin(ROOT, "1", euros("900"))).toBe("done");
  });

  test("no approval lifts one, and the reviewer is warned", () => {
    const scene = under({ unit: "EUR", approveAbove: "5", total: { max: "10", per: "lineage" } });
    asking(scene, "large", euros("8"));
    scene.begin(ROOT, "small", euros("5"));
    expect(scene.review(waiting(scene)).controls).toEqual([
      expect.stringContaining("would take the total over the limit of 10 EUR"),
    ]);
    scene.approve(waiting(scene));
    expect(asking(scene, "large", euros("8"))).toBe("limit-exceeded");
  });
});

describe("an approval", () => {
  test("is bound to its key and to all that the key stands for", () => {
    const scene = under({ approve: true });
    const act = euros("9", { target: "order/1", for: "a", params: { card: 1 } });
    asking(scene, "1", act);
    scene.approve(waiting(scene));
    expect(asking(scene, "other key", act)).toBe("approval-required");
    for (const change of [{ for: "b" }, { params: { card: 2 } }, { target: "order/2" }, euros("9.01")])
      expect(asking(scene, "1", { ...act, ...change })).toBe("approval-required");
    expect(scene.begin(ROOT, "1", { ...act, ...euros("9.00"), summary: "other words" })).toBe("proceed");
    expect(scene.facts.need("effect", "1").approval?.by).toEqual(ADMIN.actor);
  });

  test("covers another attempt, is spent by the act even if that is corrected, and lapses", () => {
    const scene = under({ approve: true });
    asking(scene, "1");
    scene.approve(waiting(scene));
    scene.begin(ROOT, "1");
    absent(scene, "1");
    expect(scene.begin(ROOT, "1")).toBe("proceed");
    confirm(scene, "1");
    scene.send(ROOT, "effect.correct", { key: "1", reason: "it was an error" });
    expect(asking(scene, "1")).toBe("approval-required");
    scene.approve(waiting(scene));
    scene.time += 24 * HOUR;
    expect(asking(scene, "1")).toBe("approval-required");
  });

  test("of a repeat is void once anyone has repeated that act", () => {
    const scene = under({ repeat: "review" });
    const again = { target: "order/1", repeatOf: "1" };
    scene.begin(ROOT, "1");
    confirm(scene, "1");
    for (const key of ["2", "3"]) {
      expect(asking(scene, key, again)).toBe("approval-required");
      scene.approve(waiting(scene));
    }
    scene.begin(ROOT, "2", again);
    confirm(scene, "2");
    expect(asking(scene, "3", again)).toBe("approval-required");
  });

  test("is stale once something else has happened on the target", () => {
    const scene = under({ approve: true });
    asking(scene, "1");
    const { basis } = scene.review(waiting(scene));
    scene.begin(ROOT, "letter", { action: "mail.send", target: "order/1" });
    expect(refusal(() => scene.approve(waiting(scene), { basis }))).toBe("stale-basis");
  });

  test("is not needed once the policy stops asking, and its review closes", () => {
    const scene = under({ approve: true });
    asking(scene, "1");
    scene.act({ caller: ADMIN, policy: {} });
    expect([scene.begin(ROOT, "1"), scene.openReviews]).toEqual(["proceed", []]);
  });
});

test("a denial holds under any key and policy, for that amount, until a reviewer lifts it", () => {
  const scene = under({ unit: "EUR", approveAbove: "5" });
  const act = euros("9", { target: "order/1" });
  asking(scene, "1", act);
  const review = waiting(scene);
  reject(scene);
  scene.act({ caller: ADMIN, policy: {} });
  expect(asking(scene, "2", { ...act, ...euros("09.0") })).toBe("approval-denied");
  const lift = (caller = ADMIN) => scene.apply(liftDenial(review, "a mistake", scene.facts, scene.context(caller)));
  expect(refusal(() => lift(staff("operator")))).toBe("forbidden");
  lift();
  expect(scene.begin(ROOT, "2", act)).toBe("proceed");
});

describe("an agent's merge", () => {
  function parted(policy: object = { agentMerges: true }) {
    const scene = new Scene({ policy });
    scene.commit({ type: "fork", parent: ROOT, children: [child("narrow", { scopes: ["mail.send"] }), child("wide")] });
    const merge = (by: string, authority?: object, parents = ["narrow", "wide"]) =>
      scene.merge(parents, `by-${by}-${scene.log.length}`, { authority }, scene.agent(by));
    return { scene, merge };
  }

  test("commits with the scopes that all its parents have, if the policy says so", () => {
    expect(parted({ mergeAuthority: "intersection" }).merge("narrow").reviewId).not.toBeNull();
    const { reviewId, plan } = parted().merge("wide");
    expect([reviewId, plan.children[0]?.authority.scopes]).toEqual([null, ["mail.send"]]);
  });

  test("may go on as the agent that asks, and never as a wider one", () => {
    expect(parted().merge("wide", { select: "wide" }).reviewId).toBeNull();
    expect(parted().merge("narrow", { select: "wide" }).reviewId).not.toBeNull();
    expect(parted().merge("narrow", { mint: ["pay.*"] }).reviewId).not.toBeNull();
  });

  test("needs a person if a delegate would get out from under its delegator, or a parent is revoked", () => {
    const { scene, merge } = parted();
    scene.delegate("wide", "helper");
    for (const other of ["narrow", "wide"])
      expect(merge("helper", undefined, ["helper", other]).reviewId).not.toBeNull();
    scene.send("narrow", "authority.revoke", { reason: "misbehaved" });
    expect(merge("wide").reviewId).not.toBeNull();
  });

  test("needs a person if anything conflicts", () => {
    const { scene, merge } = parted();
    scene.prefer("narrow", "tone", "warm");
    scene.prefer("wide", "tone", "dry");
    expect(merge("wide").reviewId).not.toBeNull();
  });
});
