import type { Caller } from "@/lib/contract/caller";
import type { CommandOf } from "@/lib/contract/schema/commands";
import { makeFleet } from "@/lib/service/fleets/fleets";
import { findOrOpenConversation } from "@/lib/service/fleets/members";
import { Story, type Agent, OPERATIONS } from "./story";

export const DEMO_FLEET = "demo-shop";

const APP: Caller = {
  role: "operator",
  actor: { kind: "token", id: "demo shop app", name: "shop app" },
  fleet: DEMO_FLEET,
};
const HOURS_A_DAY = 24;

type Conversation = { story: Story; agent: Agent; customer: string };

async function open(
  today: number,
  hoursAgo: number,
  thread: string,
  customer: number,
  name: string,
): Promise<Conversation> {
  const at = new Date(today - hoursAgo * 3_600_000).toISOString();
  const { lineageId } = await findOrOpenConversation(APP, DEMO_FLEET, { conversation: thread, name }, { at });
  const story = new Story(lineageId, today);
  story.daysAgo(hoursAgo / HOURS_A_DAY);
  const agent = { id: lineageId, name };
  await story.send(agent, { type: "preamble.deliver" }, APP);
  return { story, agent, customer: `customer:${customer}` };
}

function promise(
  { story, agent, customer }: Conversation,
  id: string,
  subject: string,
  terms: string,
  exclusive = false,
): Promise<void> {
  return story.send(agent, { type: "commitment.create", id, creditor: customer, subject, terms, exclusive }, APP);
}

async function act(
  { story, agent, customer }: Conversation,
  fields: Omit<CommandOf<"effect.begin">, "type">,
): Promise<void> {
  await story.send(agent, { type: "effect.begin", for: customer, ...fields }, APP);
  await story.send(agent, { type: "effect.confirm", key: fields.key, receipt: { accepted: true } }, APP);
}

async function refund(conversation: Conversation, order: number, value: string, summary: string): Promise<void> {
  const target = `order/${order}`;
  await promise(conversation, "refund", target, `Refund ${value} EUR for order ${order}`);
  await act(conversation, {
    key: "refund",
    action: "payments.refund",
    target,
    amount: { value, unit: "EUR" },
    summary,
    discharges: "refund",
  });
}

const mail = (conversation: Conversation, order: number, summary: string): Promise<void> =>
  act(conversation, { key: "mail", action: "mail.send", target: `order/${order}`, summary });

/** Billing and care work side by side, and meet again with nothing for a person to settle. */
async function inParallel(conversation: Conversation, order: number, value: string): Promise<void> {
  const { story, agent } = conversation;
  const branch = (role: string): Agent & { role: string } => ({
    id: `${DEMO_FLEET}-${order}-${role}`,
    name: role,
    role,
  });
  const [billing, care] = [branch("billing"), branch("care")];
  await story.operate({ type: "fork", parent: agent.id, children: [billing, care] }, undefined, APP);
  await refund({ ...conversation, agent: billing }, order, value, "It arrived damaged.");
  await mail({ ...conversation, agent: care }, order, "An apology, with a return label.");
  const child = { id: `${DEMO_FLEET}-${order}-reply`, name: "reply" };
  await story.operate({ type: "merge", parents: [billing.id, care.id], child, alreadyMet: true }, undefined, APP);
}

/** Two days of a shop's support agent. Some customers come back, and the last lamp is promised twice. */
export async function seedShopFleet(today: number): Promise<void> {
  const fleet = {
    id: DEMO_FLEET,
    name: "Shop support",
    sponsor: "Customer operations",
    scopes: ["payments.refund", "shipping.send", "mail.send"],
    policy: { forkRules: [{ rule: "assigned" as const, role: "billing" }], repeatable: ["mail.*"] },
    identity: {
      text: "You answer the shop's customers. Promise only what is in stock.",
      author: "Customer operations",
    },
  };
  await makeFleet(OPERATIONS, fleet, { source: "demo", at: new Date(today - 50 * 3_600_000).toISOString() });

  await refund(await open(today, 46, "chat-101", 2101, "Cracked vase"), 8101, "34.90", "It arrived cracked.");
  await inParallel(await open(today, 41, "chat-102", 2102, "Dented kettle"), 8102, "59.00");
  await mail(await open(today, 35, "mail-103", 2103, "Where is my parcel"), 8103, "The tracking link.");
  await mail(
    await open(today, 29, "mail-104", 2101, "Vase refund, asked again"),
    8101,
    "It has been refunded already.",
  );
  await promise(
    await open(today, 22, "chat-105", 2105, "Brass lamp, faulty"),
    "lamp",
    "stock/brass-lamp",
    "Send the last brass lamp as a replacement",
    true,
  );
  await inParallel(await open(today, 17, "chat-106", 2106, "Torn rug"), 8106, "120.00");
  await refund(await open(today, 11, "chat-107", 2103, "Parcel never came"), 8103, "18.50", "The carrier lost it.");
  await promise(
    await open(today, 6, "mail-108", 2108, "Missing screws"),
    "screws",
    "order/8108",
    "Send a set of screws",
  );
  await promise(
    await open(today, 1, "chat-109", 2109, "Brass lamp, a gift"),
    "lamp",
    "stock/brass-lamp",
    "Hold the last brass lamp until Friday",
    true,
  );
}
