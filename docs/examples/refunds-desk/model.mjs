// A model that follows a script, so that the desk needs no key. Any chat model that calls tools can take its place.
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";

const PAID_AT_ONCE_UP_TO = 15;

const call = (name, args = {}) => ({ name, args });

function* duties() {
  return JSON.parse((yield call("duties")).text);
}

function* promise({ customer, order }, kind, terms, more = {}) {
  const fields = { id: `${kind}-${order}`, creditor: customer, subject: `order/${order}`, terms, ...more };
  return JSON.parse((yield call("make_promise", fields)).text);
}

function* act(name, args) {
  const { text } = yield call(name, args);
  if (text.includes("possible-repeat")) return "This has been done already, so we have not done it again.";
  if (text.includes("approval-denied")) return "We have looked at this, and cannot do it.";
  return text.includes("Stemma: ") ? "We cannot do this just now, and a colleague will look into it." : text;
}

/** The call is made by whichever branch a reviewer gave it to. */
function* callBackIfOwed({ order }, role) {
  const { promises } = yield* duties();
  if (!promises.some(({ id }) => id === `call-${order}`)) return [];
  yield call("discharge_promise", { id: `call-${order}`, evidence: `The call log of ${role}.` });
  return [`Our ${role} team has called you.`];
}

function* preferChannel(value, reason) {
  yield call("assert_preference", { proposition: "contact channel", value, reason });
}

/** Each script yields tool calls, is given their answers, and returns its sentences for the customer. */
const SCRIPTS = {
  *intake(ticket) {
    const { order, wantsCall, question } = ticket;
    if (wantsCall) yield* promise(ticket, "call", "Call the customer back today", { subject: `call/${order}` });
    return question ? [`Order ${order} is on its way.`] : [];
  },

  *billing(ticket) {
    const { order, customer, euros, unsureHowToReach } = ticket;
    const said = yield* callBackIfOwed(ticket, "billing");
    if (unsureHowToReach) yield* preferChannel("email", "A credit note has to be in writing.");
    if (!euros) return said;
    if (Number(euros) <= PAID_AT_ONCE_UP_TO) return [...said, yield* act("refund", { order, customer, euros })];
    yield* promise(ticket, "refund", `Refund ${euros} EUR`);
    return said;
  },

  *care(ticket) {
    const { broken, lastInStock, unsureHowToReach } = ticket;
    const said = yield* callBackIfOwed(ticket, "care");
    if (unsureHowToReach) yield* preferChannel("phone", "Two emails have gone unanswered.");
    if (broken) yield* promise(ticket, "replacement", `Send a new ${broken}`);
    if (!lastInStock) return said;
    const only = { subject: `stock/${lastInStock}`, exclusive: true };
    const { contested } = yield* promise(ticket, "reservation", `Keep the last ${lastInStock}`, only);
    return [
      ...said,
      contested ? `We are checking that the ${lastInStock} is still free.` : `The ${lastInStock} is yours.`,
    ];
  },

  *fulfilment({ order, customer, euros, broken }) {
    const { promises, preferences } = yield* duties();
    const said = [];
    for (const { id } of promises) {
      if (id === `refund-${order}`) said.push(yield* act("refund", { order, customer, euros, promise: id }));
      if (id === `replacement-${order}`) said.push(yield* act("ship", { order, customer, item: broken, promise: id }));
    }
    return [...said, ...preferences.map(({ values }) => `We will be in touch by ${values.join(" or ")}.`)];
  },
};

class ScriptedModel extends BaseChatModel {
  constructor(script) {
    super({});
    this.script = script;
  }

  _llmType() {
    return "scripted";
  }

  bindTools() {
    return this;
  }

  /** Plays the script up to the last answer, so that it needs no memory besides the messages. */
  async _generate(messages) {
    const script = this.script(JSON.parse(messages.find(({ type }) => type === "human").text));
    let next = script.next();
    for (const answer of messages.filter(({ type }) => type === "tool")) next = script.next(answer);
    const message = next.done
      ? new AIMessage(next.value.join(" "))
      : new AIMessage({ content: "", tool_calls: [{ ...next.value, id: crypto.randomUUID() }] });
    return { generations: [{ text: message.text, message }] };
  }
}

export const modelFor = (role) => new ScriptedModel(SCRIPTS[role]);
