// Starts each conversation that is new, and goes on with each that was waiting for a reviewer.
import { bank } from "./back-office.mjs";
import { graph } from "./graph.mjs";
import { TICKETS } from "./tickets.mjs";

/** Runs the thread again from before billing, as a developer does to try another prompt. */
async function replay(thread) {
  for await (const { next, config } of graph.getStateHistory(thread)) {
    if (next.includes("billing")) return graph.invoke(null, config);
  }
}

async function advance(ticket) {
  const thread = { configurable: { thread_id: ticket.id } };
  const { createdAt, next, values } = await graph.getState(thread);
  if (createdAt) return next.length > 0 ? graph.invoke(null, thread) : values;
  const result = await graph.invoke({ ticket }, thread);
  return ticket.replayed ? replay(thread) : result;
}

const tally = { finished: 0, waiting: 0, failed: 0 };

function print({ id, about }, outcome, words) {
  tally[outcome]++;
  console.log(`${id}  ${about.padEnd(34)}${outcome.padEnd(10)}${words}`);
}

for (const ticket of TICKETS) {
  try {
    const { reply, __interrupt__: interrupts } = await advance(ticket);
    const review = interrupts?.[0].value.stemma;
    if (review) print(ticket, "waiting", `${review.kind}: ${review.url}`);
    else print(ticket, "finished", reply.join(" ") || "Nothing is owed.");
  } catch (error) {
    print(ticket, "failed", error.message);
    process.exitCode = 1;
  }
}

const payments = bank.entries();
const orders = new Set(payments.map(({ target }) => target));
console.log(`\n${tally.finished} finished, ${tally.waiting} waiting for a reviewer, ${tally.failed} failed.`);
console.log(`The bank has made ${payments.length} payments for ${orders.size} orders.`);
if (tally.waiting > 0) console.log("Decide a review, and run this again to see its thread go on.");
