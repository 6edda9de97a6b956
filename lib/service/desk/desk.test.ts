import { describe, expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { admin, agentOf, command, newFleet, operate, pay, promise, refund, send } from "../fleets/testing/fleet";

useScratchDatabase();

type Client = typeof admin;
const reviewer = async (name: string, role = "reviewer") =>
  admin.as((await admin.post("/tokens", { name, role })).token);
const review = (id: string) => admin.get(`/reviews/${id}`);
const decide = (id: string, decision: object, as: Client = admin) =>
  as.send("POST", `/reviews/${id}/decision`, decision);
const approve = async (id: string, answers = {}, as: Client = admin) =>
  decide(id, { decision: "approve", basis: (await review(id)).plan.basis, reason: "as usual", ...answers }, as);
const alike = async (id: string) => (await admin.get(`/reviews/${id}/alike`)).items;
type Fleet = Awaited<ReturnType<typeof newFleet>>;

async function forkReview(fleet: Fleet, order: number, roles = ["billing", "care"]) {
  const on = await fleet.open();
  await promise(on, "call", { creditor: `customer:${order}`, subject: `call/${order}`, terms: "Call back" });
  const { reviewId, plan } = await admin.post("/operations", {
    type: "fork",
    parent: on,
    children: roles.map((role) => ({ name: role, role })),
  });
  const to = (role: string) => ({
    rules: [{ commitment: "call", rule: "assigned", to: plan.children[roles.indexOf(role)].id }],
  });
  return { on, id: reviewId as string, to };
}

async function mergeReview(fleet: Fleet, disagree: (a: string, b: string) => Promise<unknown>) {
  const parents = await operate("fork", await fleet.open());
  await disagree(...parents);
  const { reviewId, plan } = await admin.post("/operations", {
    type: "merge",
    parents,
    child: { name: "joined" },
    alreadyMet: true,
  });
  return { id: reviewId as string, finding: plan.findings[0].id };
}

const prefer =
  (values: unknown[]) =>
  (...sides: string[]) =>
    Promise.all(
      sides.map((on, n) =>
        command(on, { type: "preference.assert", proposition: "channel", value: values[n], reason: "seen" }),
      ),
    );

async function actReview(fleet: Fleet, value: string, target = `order/${value}`) {
  const on = await fleet.open();
  return {
    on,
    id: (
      await send(
        on,
        refund("1", { target, for: `customer:${value}`, summary: "It broke", amount: { value, unit: "EUR" } }),
      )
    ).body.reviewId as string,
  };
}

const asksAbove = () =>
  newFleet({
    scopes: ["*"],
    policy: { acts: [{ action: "payments.*", unit: "EUR", approveAbove: "100" }], reviewWithin: { hours: 4 } },
  });

describe("the same answer", () => {
  test("goes to the same role at a fork, and one that has gone stale stays open", async () => {
    const fleet = await newFleet();
    const [first, swapped, stale] = [
      await forkReview(fleet, 1),
      await forkReview(fleet, 2, ["care", "billing"]),
      await forkReview(fleet, 3),
    ];
    await forkReview(fleet, 4, ["billing", "legal"]);
    await forkReview(await newFleet(), 5);
    const { items, groups } = await admin.get(`/reviews?fleet=${fleet.id}&brief=true`);
    expect(items[0].stakes).toMatchObject({ creditors: ["customer:1"], points: ["“Call back”"] });
    expect(items.map(({ group }: { group: string }) => groups[group])).toEqual([3, 3, 3, 1]);

    await approve(first.id, first.to("care"));
    const [one, other, ...rest] = await alike(first.id);
    expect([one.decision.rules, one.answers, rest]).toEqual([
      swapped.to("care").rules,
      [{ question: "Call back, to customer:2", answer: "care" }],
      [],
    ]);
    await promise(stale.on, "more", { subject: "other" });
    expect((await decide(swapped.id, one.decision)).body.status).toBe("approved");
    expect((await decide(stale.id, other.decision)).body.code).toBe("stale-basis");
    expect((await review(stale.id)).status).toBe("open");
  });

  test("takes the same role's value at a merge, and not the same value", async () => {
    const fleet = await newFleet();
    const [first] = [
      await mergeReview(fleet, prefer(["mail", "phone"])),
      await mergeReview(fleet, prefer(["phone", "letter"])),
    ];
    await approve(first.id, {
      resolutions: [{ finding: first.finding, rule: "deliberate", value: "phone", reason: "b knows" }],
    });
    expect((await alike(first.id))[0].decision.resolutions).toMatchObject([{ value: "letter" }]);
  });

  test("never carries a typed value to another conversation", async () => {
    const fleet = await newFleet();
    const [first] = [
      await mergeReview(fleet, prefer(["mail", "phone"])),
      await mergeReview(fleet, prefer(["mail", "phone"])),
    ];
    await approve(first.id, {
      resolutions: [{ finding: first.finding, rule: "deliberate", value: "12 Elm Road", reason: "asked" }],
    });
    expect(await alike(first.id)).toMatchObject([{ decision: null }]);
  });

  test("leaves a review open that someone has commented on or taken since it was listed", async () => {
    const fleet = await asksAbove();
    const [first, commented, taken] = [
      await actReview(fleet, "200"),
      await actReview(fleet, "150"),
      await actReview(fleet, "160"),
    ];
    await approve(first.id);
    const listed = await alike(first.id);
    const colleague = await reviewer("Fraud desk");
    await colleague.post(`/reviews/${commented.id}/comments`, { text: "Do not approve" });
    await colleague.post(`/reviews/${taken.id}/assignment`, { to: "me" });
    expect(listed).toHaveLength(2);
    for (const {
      review: { id },
      decision,
    } of listed)
      expect((await decide(id, decision)).body.code).toBe("stale-basis");
  });

  test("comes with a caution for a second request on one target, and for what a total has no room for", async () => {
    const total = { max: "500", per: "fleet" };
    const fleet = await newFleet({
      scopes: ["*"],
      policy: { acts: [{ action: "payments.*", unit: "EUR", approveAbove: "100", total }] },
    });
    const first = await actReview(fleet, "200", "order/1");
    const twin = await actReview(fleet, "200", "order/1");
    for (const target of ["order/2", "order/3"]) await actReview(fleet, "200", target);
    await approve(first.id);
    expect((await review(twin.id)).act.asked).toMatchObject([{ id: first.id, status: "approved" }]);
    expect((await alike(first.id)).map(({ caution }: { caution: string }) => caution)).toEqual([
      "Another review asks about the same target.",
      null,
      "With the approvals before it, it would pass the total of 500 EUR for this fleet.",
    ]);
  });

  test("does not settle a clash in which one promise has been kept meanwhile", async () => {
    const fleet = await newFleet();
    const clash =
      (order: number, paid = false) =>
      async (a: string, b: string) => {
        await promise(a, "refund", { subject: `order/${order}` });
        await promise(b, "replace", { subject: `order/${order}` });
        if (paid) await pay(a, "1", { discharges: "refund" });
      };
    const first = await mergeReview(fleet, clash(1));
    await mergeReview(fleet, clash(2));
    await mergeReview(fleet, clash(3, true));
    const drop = [{ commitment: "refund", as: "released", evidence: "They agreed" }];
    await approve(first.id, { resolutions: [{ finding: first.finding, drop, reason: "one remedy" }] });
    expect(await alike(first.id)).toMatchObject([{ decision: { resolutions: [{ drop }] } }, { decision: null }]);
  });

  test("comes with a caution for a larger amount, a target with a past, or another's review", async () => {
    const fleet = await asksAbove();
    const [first, , , touched, taken] = [
      await actReview(fleet, "200"),
      await actReview(fleet, "150"),
      await actReview(fleet, "201"),
      await actReview(fleet, "160"),
      await actReview(fleet, "170"),
    ];
    await pay(touched.on, "ship", { action: "warehouse.ship", target: "order/160" });
    await (await reviewer("Night desk")).post(`/reviews/${taken.id}/assignment`, { to: "me" });
    await approve(first.id);
    expect((await alike(first.id)).map(({ caution }: { caution: string }) => caution)).toEqual([
      null,
      "It is more than the one that was approved.",
      "Something has already been done or denied on its target.",
      "Night desk has this review.",
    ]);
  });
});

describe("a rule", () => {
  test("is made from a decision, tried on past reviews, proposed by a reviewer and published by an admin", async () => {
    const fleet = await newFleet({ policy: { repeatable: ["mail.*"] } });
    const [first, otherwise, open] = [
      await forkReview(fleet, 1),
      await forkReview(fleet, 2),
      await forkReview(fleet, 3),
    ];
    await approve(first.id, first.to("care"));
    await approve(otherwise.id, otherwise.to("billing"));
    const { change } = await admin.get(`/reviews/${first.id}/rule`);
    expect(change).toEqual({ forkRules: [{ subject: "call/*", rule: "assigned", role: "care" }] });
    const trial = await admin.post(`/reviews/${first.id}/rule/preview`, change);
    expect(trial.items).toMatchObject([
      { review: { id: open.id }, asDecided: null },
      { asDecided: false },
      { asDecided: true },
    ]);

    const proposer = await reviewer("Day desk");
    const { reviewId } = await proposer.post(`/reviews/${first.id}/rule`, { change, reason: "always care" });
    expect((await approve(reviewId, {}, proposer)).body.code).toBe("forbidden");
    await fleet.publish("policy", { repeatable: ["mail.send"] });
    expect((await approve(reviewId)).body.status).toBe("approved");
    expect((await admin.get(`/fleets/${fleet.id}/policy`)).items.at(-1)).toMatchObject({
      version: 3,
      policy: { ...change, repeatable: ["mail.send"] },
    });
    expect((await forkReview(fleet, 4)).id).toBeNull();
    expect((await admin.get(`/reviews/${first.id}/rule`)).change).toBeNull();
  });

  test("about one action does not raise an entry that covers others", async () => {
    const { id } = await actReview(await asksAbove(), "900");
    await approve(id);
    const change = { approveAbove: { action: "payments.refund", amount: { value: "900", unit: "EUR" } } };
    expect((await admin.send("POST", `/reviews/${id}/rule`, { change, reason: "fine" })).body.detail).toContain(
      "would stay as it is",
    );
  });

  test("can give one role's preference the say, or raise a threshold", async () => {
    const fleet = await asksAbove();
    const merge = await mergeReview(fleet, prefer(["mail", "phone"]));
    await approve(merge.id, {
      resolutions: [{ finding: merge.finding, rule: "deliberate", value: "phone", reason: "b knows" }],
    });
    const [act] = [await actReview(fleet, "200"), await actReview(fleet, "201")];
    await approve(act.id);
    for (const [id, expected] of [
      [merge.id, { preferenceRules: [{ proposition: "channel", rule: "veto", role: "b" }] }],
      [act.id, { approveAbove: { action: "payments.*", amount: { value: "200", unit: "EUR" } } }],
    ] as const) {
      expect((await admin.get(`/reviews/${id}/rule`)).change).toEqual(expected);
      expect((await admin.post(`/reviews/${id}/rule/preview`, expected)).items).toMatchObject([
        { review: { id }, asDecided: true },
      ]);
    }
  });
});

test("a review is due, taken by one of two, commented on, and seen to be open", async () => {
  const fleet = await asksAbove();
  const [{ id }, free] = [await actReview(fleet, "200"), await actReview(fleet, "300")];
  const [day, night] = [await reviewer("Day desk"), await reviewer("Night desk")];
  const { openedAt, dueAt, plan } = await review(id);
  expect(Date.parse(dueAt) - Date.parse(openedAt)).toBe(4 * 3_600_000);

  await day.post(`/reviews/${id}/assignment`, { to: "me", instead: null });
  expect((await night.send("POST", `/reviews/${id}/assignment`, { to: "me", instead: null })).body.detail).toContain(
    "Day desk has this review",
  );
  const listed = async (as: Client, assignee: string) =>
    (await as.get(`/reviews?fleet=${fleet.id}&assignee=${assignee}`)).items.map((one: { id: string }) => one.id);
  expect([await listed(day, "me"), await listed(night, "me"), await listed(night, "nobody")]).toEqual([
    [id],
    [],
    [free.id],
  ]);

  await night.post(`/reviews/${id}/comments`, { text: "They rang twice" });
  expect((await day.get(`/reviews/${id}/comments`)).items).toMatchObject([
    { by: { name: "Night desk" }, text: "They rang twice" },
  ]);
  expect(await day.post(`/reviews/${id}/presence`)).toEqual({ others: [] });
  expect(await night.post(`/reviews/${id}/presence`)).toEqual({ others: ["Day desk"] });
  expect((await review(id)).plan.basis).toBe(plan.basis);
});

test("a creditor's erasure reaches the review of their act, and its denial still holds", async () => {
  const fleet = await asksAbove();
  const { on, id } = await actReview(fleet, "200", "order/private");
  await admin.post(`/reviews/${id}/comments`, { text: "They live by the mill" });
  await decide(id, { decision: "reject", reason: "Their sofa is fine" });
  await admin.post(`/fleets/${fleet.id}/erasures`, { creditor: "customer:200", reason: "asked to" });
  const readable = JSON.stringify([
    await review(id),
    await admin.get(`/reviews/${id}/comments`),
    await admin.get(`/lineages/${on}/export?format=ndjson`),
  ]);
  expect(readable).not.toMatch(/private|mill|sofa|It broke|customer:200/);
  expect(
    (await send(on, refund("2", { target: "order/private", amount: { value: "200", unit: "EUR" } }))).body.code,
  ).toBe("approval-denied");
});

test("an approved repeat is void once another has happened", async () => {
  const fleet = await newFleet({ scopes: ["*"], policy: { acts: [{ action: "payments.*", repeat: "review" }] } });
  const on = await fleet.open();
  await pay(on, "1");
  const [one, other] = [(await send(on, refund("2"))).body.reviewId, (await send(on, refund("3"))).body.reviewId];
  for (const id of [one, other]) await approve(id);
  await pay(on, "2");
  expect([(await review(one)).act.state, (await review(other)).act.state]).toEqual(["spent", "void"]);
});

test("a reviewer sees the target's past in the whole fleet, and an agent only its own", async () => {
  const fleet = await asksAbove();
  const denied = await actReview(fleet, "300", "order/1");
  await decide(denied.id, { decision: "reject", reason: "too much" });
  await pay(denied.on, "ship", { action: "warehouse.ship", target: "order/1" });
  const { on, id } = await actReview(fleet, "200", "order/1");
  expect((await review(id)).act).toMatchObject({
    done: [{ action: "warehouse.ship" }],
    denied: [{ reason: "too much" }],
  });
  expect(JSON.stringify(await (await agentOf(on)).get(`/reviews/${id}`))).not.toMatch(
    new RegExp(`${denied.on}|too much|warehouse`),
  );
});
