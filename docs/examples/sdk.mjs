// A refund that survives a crash and a new session. STEMMA_TOKEN must be an operator's token.
import { Stemma } from "stemma/client";

const payments = []; // Stands in for a payment provider.

const first = await new Stemma().activate({
  child: { name: "Refunds desk", labels: { example: "sdk" } },
  sponsor: "Support",
  scopes: ["payments.refund"],
  identity: {
    text: "You are the refunds desk.",
    author: "Support",
    constraints: [{ id: "cap", text: "Refund at most 500 EUR." }],
  },
});

// From here on, the agent has only its own credential.
const agent = await new Stemma({ token: await first.issueCredential() }).agent();
await agent.preamble();
await agent.promise({ id: "refund-1042", creditor: "customer 1042", terms: "Refund 40 EUR" });

const refund = { key: "refund-1042", action: "payments.refund", target: "order/1042", discharges: "refund-1042" };

function pay({ key }) {
  payments.push({ id: `payment-${payments.length + 1}`, key });
  return payments.at(-1);
}

function readback({ key }) {
  const receipt = payments.find((payment) => payment.key === key);
  return receipt ? { outcome: "happened", receipt } : { outcome: "absent" };
}

// The money leaves, and the session dies before it hears so.
await agent
  .effect(refund, (attempt) => {
    pay(attempt);
    throw new Error("connection lost");
  })
  .catch((error) => console.log(`First session: ${error.message}`));

const next = await agent.handoff({
  document: {
    scope_state: "Order 1042 may or may not be refunded.",
    constraint_compliance_log: [{ constraint: "cap", result: "upheld" }],
  },
});
console.log(`\n${await next.preamble()}`);

const receipt = await next.effect(refund, pay, { readback });
console.log(`Next session: ${receipt.id}`);
console.log(`Payments made: ${payments.length}. Still owed: ${(await next.manifest()).commitments.length}.`);
