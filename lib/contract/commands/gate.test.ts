import { describe, expect, test } from "vitest";
import { child, codes, refusal, Scene } from "../testing/given";
import { ROOT } from "../testing/world";

const absent = (key: string, attempt = 1) => ({ key, attempt, outcome: "absent", evidence: "not on the statement" });

test("a confirmed key answers `done` even to an agent that may no longer act", () => {
  const scene = new Scene();
  scene.begin(ROOT, "1", { params: { a: 1, b: 2 } });
  scene.send(ROOT, "effect.confirm", { key: "1", receipt: { tx: 1 } });
  scene.send(ROOT, "authority.revoke", { reason: "misused" });

  expect(scene.begin(ROOT, "1", { params: { b: 2, a: 1 } })).toBe("done");
  expect(refusal(() => scene.begin(ROOT, "1", { params: { a: 9 } }))).toBe("effect-key-reused");
  expect(refusal(() => scene.begin(ROOT, "2"))).toBe("authority-inactive");
});

test("a repeat must name the latest of its kind, unless the action is repeatable", () => {
  const scene = new Scene({ policy: { repeatable: ["mail.*"] } });
  const pay = (key: string, fields = {}) => {
    scene.begin(ROOT, key, { target: "order/1", ...fields });
    scene.send(ROOT, "effect.confirm", { key, receipt: key });
  };
  pay("1");
  pay("2", { repeatOf: "1" });
  expect(refusal(() => pay("3", { repeatOf: "1" }))).toBe("possible-repeat");

  pay("4", { action: "mail.send" });
  expect(scene.begin(ROOT, "5", { action: "mail.send", target: "order/1" })).toBe("proceed");
  expect(refusal(() => pay("6", { action: "mail.send" }))).toBe("effect-unconfirmed");
});

test("a key is either gated or ungated, and a recorded act counts as done", () => {
  const scene = new Scene();
  scene.send(ROOT, "effect.record", { key: "1", action: "pay.refund", target: "order/1" });
  expect(refusal(() => scene.begin(ROOT, "1"))).toBe("effect-key-reused");
  expect(refusal(() => scene.begin(ROOT, "2", { target: "order/1" }))).toBe("possible-repeat");
  expect(refusal(() => scene.begin(ROOT, "3", { compensates: "nothing" }))).toBe("not-found");
});

test("until its lease ends, a successor cannot say that a call never happened", () => {
  const scene = new Scene();
  scene.fork(ROOT, "a", "b");
  scene.begin("a", "1", { leaseSeconds: 30 });
  scene.commit({ type: "reset", parent: "a", child: child("a2") });
  const readBack = (id: string) => scene.send(id, "effect.readback", absent("1"), scene.agent(id));

  expect(["a", "b", "a2"].map((id) => refusal(() => readBack(id)))).toEqual([
    "incarnation-inactive",
    "forbidden",
    "effect-in-flight",
  ]);
  scene.time += 30_000;
  readBack("a2");
  expect(scene.manifest("a2").status).toBe("active");
});

describe("receipts that contradict the ledger", () => {
  test("a late one is taken, discharges the commitment, and raises one alert", () => {
    const scene = new Scene();
    scene.promise(ROOT, "refund");
    scene.begin(ROOT, "1", { discharges: "refund" });
    scene.send(ROOT, "effect.readback", absent("1"));
    scene.handoff(ROOT, "next");
    for (let n = 0; n < 2; n++) scene.send(ROOT, "effect.confirm", { key: "1", receipt: { tx: 1 } }, scene.agent(ROOT));

    expect(scene.manifest("next")).toMatchObject({ commitments: [], effects: [{ status: "confirmed" }] });
    expect(scene.alerts).toEqual(["late-receipt"]);
  });

  test("a second, different one raises one alert, and the first stays", () => {
    const scene = new Scene();
    scene.begin(ROOT, "1");
    scene.send(ROOT, "effect.readback", { key: "1", outcome: "happened", evidence: "statement" });
    for (const tx of [1, 1, 2, 2]) scene.send(ROOT, "effect.confirm", { key: "1", receipt: { tx } });
    expect([scene.manifest(ROOT).effects[0].receipt, scene.alerts]).toEqual([{ tx: 1 }, ["second-receipt"]]);
  });
});

test("a suspension holds against everything but its own review, which may assign a prohibited duty", () => {
  const scene = new Scene();
  scene.promise(ROOT, "escrow", { onFork: "prohibited" });
  scene.delegate(ROOT, "helper");
  scene.commit({ type: "copy", mode: "replica", sequencer: "raft", parent: ROOT, child: child("twin") });
  expect(refusal(() => scene.begin("twin", "1"))).toBe("independent-authors");
  const [review] = scene.openReviews;
  const [first, second] = scene.review(review.id).children;
  scene.send(ROOT, "authority.grant", { scopes: ["*"], reason: "try" });

  const escapes = [
    () => scene.begin(ROOT, "2", { sequence: 9 }),
    () => scene.handoff(ROOT, "next"),
    () => scene.send("twin", "retire", { reason: "leave" }),
    () => scene.request({ type: "reset", parent: ROOT, child: child("r") }, scene.agent(ROOT)),
  ];
  expect(escapes.map(refusal)).toEqual(escapes.map(() => "incarnation-quarantined"));
  expect(refusal(() => scene.begin("helper", "3"))).toBe("authority-inactive");
  expect(refusal(() => scene.delegate("helper", first.id))).toBe("duplicate-id");
  expect(codes(scene.review(review.id))).toEqual(["commitment-unassigned"]);

  scene.approve(review.id, { rules: [{ commitment: "escrow", rule: "assigned", to: second.id }] });
  expect([scene.debtors("escrow"), scene.begin("helper", "3")]).toEqual([[second.id], "proceed"]);
});

test("a manifest lists every unconfirmed effect, however old, and the newest 50 others", () => {
  const scene = new Scene();
  scene.begin(ROOT, "old");
  for (let n = 0; n < 60; n++)
    scene.send(ROOT, "effect.record", { key: `k${n}`, action: "git.commit", target: `t${n}` });
  scene.delegate(ROOT, "helper");
  scene.send("helper", "effect.record", { key: "k60", action: "git.commit", target: "t60" });
  expect(scene.manifest("helper").effects.map(({ key }) => key)).toEqual([
    "old",
    ...Array.from({ length: 50 }, (_, n) => `k${n + 11}`),
  ]);
});

describe("a manifest's recent effects", () => {
  const keysOf = (scene: Scene, id: string) => scene.manifest(id).effects.map(({ key }) => key);

  test("include one that was begun long ago and confirmed just now", () => {
    const scene = new Scene();
    scene.begin(ROOT, "slow");
    for (let n = 0; n < 60; n++)
      scene.send(ROOT, "effect.record", { key: `${n}`, action: "git.commit", target: `${n}` });
    scene.send(ROOT, "effect.confirm", { key: "slow", receipt: "paid" });
    expect(keysOf(scene, ROOT)).toContain("slow");
    expect(keysOf(scene, ROOT)).toHaveLength(50);
  });

  test("include one that a parent reported after its fork", () => {
    const scene = new Scene();
    scene.fork(ROOT, "a", "b");
    scene.send(ROOT, "effect.record", { key: "late", action: "git.commit", target: "abc" });
    expect([keysOf(scene, "a"), keysOf(scene, "b")]).toEqual([["late"], ["late"]]);
  });
});
