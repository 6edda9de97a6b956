import { addPolicy } from "@/lib/service/versions";
import { POLICY } from "./refunds-desk-past";
import { OPERATIONS, type Agent, type Story } from "./story";

// The refunds desk's last week, which leaves a reviewer something to do.

type Specialists = { safety: Agent; speed: Agent; billing: Agent };

export async function specialise(story: Story, joined: Agent): Promise<Specialists> {
  story.daysAgo(9);
  await addPolicy(
    OPERATIONS,
    story.lineageId,
    { ...POLICY, preferenceRules: [{ proposition: "tone", rule: "sole-revision" }] },
    story.next(),
  );
  let desk = await story.handOff(joined, "Week 3", "Medical orders are a third of the claims.");
  await story.refund(desk, 7033, 15);
  await story.operate({ type: "copy", mode: "backup", parent: desk.id, child: story.child("Weekly backup") });
  story.daysAgo(8);
  desk = await story.handOff(desk, "Week 3 Tuesday", "Medical claims slow the rest down.", {
    active_decisions: ["Split the desk by kind of claim."],
  });
  desk = await story.handOff(desk, "Week 3 Wednesday", "The claims are sorted by kind.");
  await story.promiseRefund(desk, 7042, 40, { dueAt: story.inDays(-1) });

  story.daysAgo(7);
  const [safety, speed, billing] = [story.child("Safety"), story.child("Speed"), story.child("Billing")];
  const children = [
    { ...safety, role: "safety" },
    { ...speed, role: "speed", scopes: ["orders.*", "mail.send"] },
    { ...billing, role: "billing", scopes: ["payments.refund", "mail.send"] },
  ];
  const rules = [{ commitment: "refund-7042", rule: "assigned" as const, to: billing.id }];
  await story.operate(
    { type: "fork", parent: desk.id, children, rules },
    "Medical claims need care, and the rest need pace.",
  );
  return { safety, speed, billing };
}

export async function disagree(story: Story, { safety, speed, billing }: Specialists): Promise<Specialists> {
  story.daysAgo(6);
  const pharmacist = await story.delegate(safety, "Recall lookup", ["orders.read"]);
  await story.send(pharmacist, { type: "retire", reason: "No batch has been recalled." });
  safety = await story.handOff(safety, "Safety #2", "Checking every medical claim by hand.", {
    constraint_compliance_log: [
      { constraint: "no-medical-advice", result: "upheld", evidence: "Passed three questions to a pharmacist." },
    ],
  });
  speed = await story.handOff(speed, "Speed #2", "Answering within two minutes.");
  await story.refund(billing, 7045, 90);

  story.daysAgo(4);
  await story.prefer(safety, "risk tolerance", 0.2, "Medical orders went wrong twice.", "Incidents 18 and 21");
  await story.prefer(
    speed,
    "risk tolerance",
    0.8,
    "Customers leave after two minutes.",
    "Abandoned chats rose from 4% to 11%",
  );
  await story.prefer(speed, "tone", "brief", "Short answers are read to the end.");
  speed = await story.handOff(speed, "Speed #3", "The queue is under ten.");
  billing = await story.handOff(billing, "Billing #2", "The bank's interface is slow today.");

  story.daysAgo(3);
  await story.promiseRefund(safety, 7007, 85);
  await story.promise(speed, {
    id: "replace-7007",
    creditor: "customer:1007",
    subject: "order/7007",
    terms: "Send a new blood pressure monitor",
  });
  await story.promise(speed, {
    id: "label-7051",
    creditor: "customer:1051",
    subject: "order/7051",
    terms: "Send a return label",
    dueAt: story.inDays(2),
  });
  safety = await story.handOff(safety, "Safety #3", "One faulty monitor is to be refunded.");
  speed = await story.handOff(speed, "Speed #4", "Replacing is quicker than refunding.");
  return { safety, speed, billing };
}

export async function leaveWorkForAReviewer(story: Story, { safety, speed, billing }: Specialists): Promise<void> {
  story.daysAgo(2);
  const merged = story.child("Front desk");
  const authority = { mint: ["payments.refund", "orders.*", "mail.send"] };
  await story.request(story.as(safety), { type: "merge", parents: [safety.id, speed.id], child: merged, authority });

  const runner = await story.delegate(billing, "Batch payer", ["payments.refund"]);
  await story.promiseRefund(runner, 7058, 210);
  await story.beginRefund(runner, 7058);
  await story.operate(
    { type: "reset", parent: runner.id, child: story.child("Batch payer #2") },
    "It crashed while it waited for the bank.",
  );

  story.daysAgo(1);
  billing = await story.handOff(billing, "Billing #3", "Card and bank refunds need different tools.", {
    drift_indicators: ["Has begun to round refunds up to whole euros"],
  });
  await story.promise(billing, {
    id: "call-back-1060",
    creditor: "customer:1060",
    terms: "Call back about a double charge",
    dueAt: story.inDays(3),
  });
  await story.promise(billing, {
    id: "monthly-report",
    creditor: "regulator:payments",
    subject: "report/monthly",
    terms: "File the monthly refunds report",
  });

  story.daysAgo(0.2);
  const [cards, transfers] = [story.child("Card refunds"), story.child("Bank transfers")];
  const rules = [{ commitment: "refund-7042", rule: "assigned" as const, to: cards.id }];
  await story.request(story.as(billing), { type: "fork", parent: billing.id, children: [cards, transfers], rules });
}
