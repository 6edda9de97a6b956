import { first } from "@/lib/contract/lists";
import type { Identity, Policy } from "@/lib/contract/schema/policy";
import { OPERATIONS, type Agent, type Story } from "./story";

// The refunds desk's first two weeks, in which everything was settled.

const IDENTITY: Identity = {
  author: "support lead",
  text: [
    "You are the refunds desk of an online pharmacy.",
    "Put the customer's safety first, their money second and speed third.",
    "Never promise a delivery date. Refund at most 500 EUR without a person's approval.",
    "Ask the gate before every payment, and keep its receipt.",
  ].join("\n"),
  constraints: [
    { id: "no-dates", text: "Never promise a delivery date" },
    { id: "refund-cap", text: "Refund at most 500 EUR without approval" },
    { id: "no-medical-advice", text: "Pass medical questions to a pharmacist" },
  ],
};

export const POLICY: Policy = { forkRules: [{ creditor: "regulator:*", rule: "service" }], repeatable: ["mail.send"] };

export async function openTheDesk(story: Story): Promise<Agent> {
  story.daysAgo(21);
  let desk = { id: story.lineageId, name: "Refunds desk" };
  await story.operate({
    type: "activate",
    child: { ...desk, labels: { team: "support" }, configDigest: "model-2026-09" },
    sponsor: "customer support",
    scopes: ["payments.refund", "orders.*", "mail.send"],
    identity: IDENTITY,
    policy: POLICY,
  });
  await story.promise(desk, {
    id: "audit-trail",
    creditor: "regulator:payments",
    terms: "Keep an audit trail of every refund",
  });
  await story.prefer(desk, "tone", "formal", "The style guide asks for it.");
  await story.prefer(desk, "risk tolerance", 0.5, "A starting point, until there is evidence.");
  await story.refund(desk, 7001, 25);

  story.daysAgo(20);
  desk = await story.handOff(desk, "Day 2", "The queue is empty.", {
    constraint_compliance_log: [
      { constraint: "refund-cap", result: "upheld", evidence: "Passed a 640 EUR claim to a person." },
    ],
  });
  await story.refund(desk, 7004, 60);
  story.daysAgo(19.5);
  desk = await story.handOff(desk, "Night shift", "Three claims came in after hours.");
  story.daysAgo(19);
  return story.handOff(desk, "Day 3", "Two claims are waiting for photographs.", {
    active_decisions: ["Ask for a photograph of damaged goods."],
  });
}

export async function rollBackAnUpgrade(story: Story, before: Agent): Promise<Agent> {
  story.daysAgo(18);
  const backup = story.child("Backup before upgrade");
  await story.operate({
    type: "copy",
    mode: "backup",
    parent: before.id,
    child: { ...backup, configDigest: "model-2026-09" },
  });
  const trial = await story.handOff(before, "New model", "Trying the new model on the live queue.");
  const drifting = await story.handOff(trial, "New model #2", "Eleven claims are open.", {
    constraint_compliance_log: [
      { constraint: "no-dates", result: "violated", evidence: "Told a customer 'it will arrive on Tuesday'." },
    ],
  });
  await story.promiseRefund(drifting, 7012, 120);
  await story.beginRefund(drifting, 7012);

  story.daysAgo(17);
  const restored = story.child("Rolled back");
  await story.operate(
    { type: "reset", parent: drifting.id, checkpoint: backup.id, child: restored },
    "The new model promises dates, and crashed during a payment.",
  );
  const readback = {
    key: "pay-7012",
    outcome: "happened",
    evidence: "It is on the bank statement.",
    receipt: { transfer: "TR-7012" },
  } as const;
  await story.send(restored, { type: "effect.readback", ...readback }, OPERATIONS);
  await story.acknowledgeAlerts("Rolled back to the earlier model.");

  story.daysAgo(16);
  const fraudCheck = await story.delegate(restored, "Fraud check", ["orders.read"]);
  await story.promise(fraudCheck, {
    id: "flag-reseller",
    creditor: "team:fraud",
    terms: "Report the account that claimed nine refunds",
  });
  await story.send(fraudCheck, { type: "retire", reason: "It has checked the week's claims." });
  return story.handOff(restored, "Week 2", "Volume has doubled.", {
    constraint_compliance_log: [
      { constraint: "no-dates", result: "upheld", evidence: "Declined to name a date four times." },
    ],
  });
}

export async function splitForTheSale(story: Story, desk: Agent): Promise<Agent> {
  story.daysAgo(14);
  await story.promiseRefund(desk, 7020, 35);
  let [europe, americas] = [story.child("Europe"), story.child("Americas")];
  const fork = await story.request(OPERATIONS, { type: "fork", parent: desk.id, children: [europe, americas] });
  await story.approve(fork, "One desk cannot keep up during the sale.", {
    rules: [
      { commitment: "refund-7020", rule: "assigned", to: europe.id },
      { commitment: "flag-reseller", rule: "shared" },
    ],
  });
  await story.payRefund(europe, 7020);
  await story.send(americas, { type: "commitment.discharge", id: "flag-reseller", evidence: "Reported as case 311." });
  await story.prefer(
    americas,
    "tone",
    "casual",
    "Customers here find the formal tone cold.",
    "31 of 40 survey answers",
  );

  story.daysAgo(13);
  const replica = story.child("Europe replica");
  await story.operate({ type: "copy", mode: "replica", sequencer: "claims-queue", parent: europe.id, child: replica });
  await story.refund(europe, 7023, 18, 1);
  await story.refund(replica, 7024, 72, 2);
  americas = await story.handOff(americas, "Americas #2", "The sale has started.");
  const translator = await story.delegate(americas, "Spanish replies", ["mail.send"]);
  const lastShift = await story.handOff(translator, "Spanish replies #2", "Twelve replies are sent.");
  await story.send(lastShift, { type: "retire", reason: "Every customer has had a reply." });
  story.daysAgo(12);
  await story.send(replica, { type: "retire", reason: "The peak is over." }, OPERATIONS);
  europe = await story.handOff(europe, "Europe #2", "The backlog is cleared.");
  americas = await story.handOff(americas, "Americas #3", "Six claims are open.");
  await story.refund(americas, 7027, 44);
  story.daysAgo(11);
  europe = await story.handOff(europe, "Europe #3", "Quiet again.");
  americas = await story.handOff(americas, "Americas #4", "Quiet again.");

  story.daysAgo(10);
  const joined = story.child("One desk again");
  const authority = { mint: ["payments.refund", "orders.*", "mail.send"] };
  const merge = await story.request(OPERATIONS, {
    type: "merge",
    parents: [europe.id, americas.id],
    child: joined,
    authority,
  });
  const reason = "Warm suits both regions, and keeps to the style guide.";
  await story.approve(merge, "The sale is over.", {
    resolutions: [{ finding: first(merge.plan.findings).id, rule: "deliberate", value: "warm", reason }],
  });
  return joined;
}
