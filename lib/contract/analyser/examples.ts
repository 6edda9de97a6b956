import type { Transition } from "./schema";

const refund = { id: "refund-7", creditor: "customer:1042", terms: "Refund 40 EUR" };
const callBack = { id: "call-back", creditor: "customer:1043", terms: "Call back by Friday" };

export const EXAMPLES: { name: string; transition: Transition }[] = [
  {
    name: "Sound fork",
    transition: {
      operation: "fork",
      parents: [{ name: "Night shift", commitments: [refund, callBack] }],
      children: [
        { name: "Billing", principal: "billing", commitments: [{ id: refund.id }] },
        { name: "Support", principal: "support", commitments: [{ id: callBack.id }] },
      ],
      policy: { forkCommitments: "assigned" },
    },
  },
  {
    name: "Reset that forgets a payment",
    transition: {
      operation: "reset",
      parents: [{ name: "Before the crash", effectReceipts: [{ id: "mail-81" }, { id: "payment-204" }] }],
      children: [{ name: "Restored", effectReceipts: [{ id: "mail-81" }] }],
    },
  },
  {
    name: "Replicas with no sequencer",
    transition: {
      operation: "replica",
      parents: [{ name: "Desk", commitments: [refund] }],
      children: [
        { name: "Desk, west", principal: "west", commitments: [{ id: refund.id }] },
        { name: "Desk, east", principal: "east", commitments: [{ id: refund.id }] },
      ],
    },
  },
  {
    name: "Merge with conflicts",
    transition: {
      operation: "merge",
      parents: [
        { name: "Safety", commitments: [refund], preferences: [{ key: "risk tolerance", value: 0.2 }] },
        {
          name: "Speed",
          commitments: [{ ...refund, terms: "Send a replacement" }, callBack],
          preferences: [{ key: "risk tolerance", value: 0.8 }],
        },
      ],
      children: [{ name: "Front desk", principal: "front-desk", commitments: [{ id: refund.id }] }],
      policy: { newMergePrincipal: true },
    },
  },
];
