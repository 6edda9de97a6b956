import { handoff, run, RunState, tool } from "@openai/agents";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { newFleet } from "../testing/fleet";
import { connect } from ".";
import { agentOf, defined, heardBy, inConversation, systemsOf } from "./testing/runs";

useScratchDatabase();

const effect = () => ({ action: "payments.refund", target: "order/7" });
const refundFor = (stemma, pay, more = {}) => tool(stemma.gate(defined("refund", pay, more), { effect }));
const ASK = [["Clerk", { input: "Help" }]];

async function desk() {
  const fleet = await newFleet();
  return { ...fleet, stemma: connect(fleet.options), pay: vi.fn(() => "paid") };
}

test("the text that an errorFunction makes is for the model, and is no receipt", async () => {
  const { stemma, effects } = await desk();
  const refund = refundFor(stemma, () => Promise.reject(new Error("late")), {
    errorFunction: (_context, error) => `The bank was ${error.message}`,
  });
  const agent = agentOf("Desk", [refund], [[["refund"]], [["refund"]]]);
  await run(agent, "Go", inConversation());
  expect(heardBy(agent)).toEqual(["The bank was late", expect.stringMatching(/^Stemma: effect-unconfirmed/)]);
  expect(await effects()).toMatchObject([{ status: "unconfirmed", receipt: null }]);
});

test("with an output schema, a refusal goes to the errorFunction", async () => {
  const { stemma, network, pay } = await desk();
  const more = { outputSchema: z.object({ problem: z.string() }), errorFunction: (_, { code }) => ({ problem: code }) };
  const agent = agentOf("Desk", [refundFor(stemma, pay, more)], [[["refund"]]]);
  network.down = true;
  await run(agent, "Go", inConversation());
  expect(heardBy(agent)).toEqual(['{"problem":"unreachable"}']);
  expect(pay).not.toHaveBeenCalled();
});

test("the gate sees the input as the tool's schema parses it", async () => {
  const { stemma, effects, pay } = await desk();
  const parameters = z.object({ order: z.string().trim() });
  const gated = stemma.gate(defined("refund", pay, { parameters, strict: true }), {
    effect: ({ order }, { context }) => ({ action: "payments.refund", target: `${context.conversationId}/${order}` }),
  });
  const script = [[["refund", { order: 7 }]], [["refund", { order: " 7 " }]]];
  await run(agentOf("Desk", [tool(gated)], script), "Go", inConversation());
  expect(await effects()).toMatchObject([{ target: "t/7", status: "confirmed" }]);
});

test.each([false, true])("handoffs there and back are recorded, over turns (streaming: %s)", async (stream) => {
  const { options, story, pay } = await desk();
  async function turn(first, triageScript, billingScript) {
    const stemma = connect(options);
    const billing = agentOf("Billing", [refundFor(stemma, pay)], billingScript, { instructions: () => "Bill." });
    const triage = stemma.follow(agentOf("Triage", stemma.tools(), triageScript));
    triage.handoffs.push(handoff(billing));
    billing.handoffs.push(triage);
    const result = await run(stemma.follow({ triage, billing }[first]), "Go", { ...inConversation(), stream });
    await result.completed;
    return systemsOf(billing);
  }
  const [toBilling, toTriage] = [[["transfer_to_Billing"]], [["transfer_to_Triage"]]];
  const promise = ["make_promise", { id: "call-back", creditor: "customer:1", terms: "Call" }];
  const [system] = await turn("triage", [[promise], toBilling], [[["refund"]], toTriage]);
  expect(system).toMatch(/call-back[^]*\n\nBill\.$/);
  await turn("triage", [toBilling], [[["refund"]]]);
  await turn("billing", [], [[["refund"]]]);
  expect(await story()).toEqual(["handoff Billing < t", "handoff Triage < Billing", "handoff Billing < Triage"]);
  expect(pay).toHaveBeenCalledOnce();
});

test.each(["approve", "reject"])("the SDK's own approval comes before the gate (%s)", async (decision) => {
  const { options, effects, pay } = await desk();
  function start(script) {
    const stemma = connect(options);
    return stemma.follow(agentOf("Desk", [refundFor(stemma, pay, { needsApproval: true })], script));
  }
  const saved = (await run(start([[["refund"]]]), "Go", inConversation())).state.toString();
  expect(await effects()).toEqual([]);
  for (const agent of [start(), start()]) {
    const state = await RunState.fromString(agent, saved);
    state[decision](state.getInterruptions()[0]);
    await run(agent, state);
  }
  expect(pay).toHaveBeenCalledTimes(Number(decision === "approve"));
});

test.each(["resumed", "abandoned"])("a delegate that pauses is retired once its run is %s", async (fate) => {
  const { options, incarnations, effects, pay } = await desk();
  function start(deskScript, clerkScript) {
    const stemma = connect(options);
    const clerk = stemma.follow(agentOf("Clerk", [refundFor(stemma, pay, { needsApproval: true })], clerkScript));
    return stemma.follow(agentOf("Desk", [clerk.asTool({})], deskScript));
  }
  const saved = (await run(start([ASK], [[["refund"]]]), "Go", inConversation())).state.toString();
  await connect(options).agent("t");
  const [, clerk] = await incarnations();
  expect(clerk).toMatchObject({ name: "Clerk", status: "active" });

  const agent = start();
  const state = await RunState.fromString(agent, saved);
  state.approve(state.getInterruptions()[0]);
  await (fate === "resumed" ? run(agent, state) : run(agent, "Never mind", inConversation()));
  expect((await incarnations()).slice(1)).toMatchObject([{ id: clerk.id, status: "retired" }]);
  expect(await effects()).toMatchObject(fate === "resumed" ? [{ incarnationId: clerk.id }] : []);
});

test("a handoff within a delegate stays within it", async () => {
  const { stemma, story, incarnations } = await desk();
  const clerk = agentOf("Clerk", [], [[["transfer_to_Senior"]]], { handoffs: [agentOf("Senior")] });
  await run(stemma.follow(agentOf("Desk", [stemma.follow(clerk).asTool({})], [ASK])), "Go", inConversation());
  expect(await story()).toEqual(["delegate Clerk < t", "handoff Senior < Clerk"]);
  expect((await incarnations()).map(({ status }) => status)).toEqual(["active", "superseded", "retired"]);
});

test("a subagent that is not followed, or that a tool runs by itself, is a delegate too", async () => {
  const { stemma, story, pay } = await desk();
  const subagent = (name) => agentOf(name, [refundFor(stemma, pay)], [[["refund"]]]);
  const check = (_input, context) =>
    stemma.delegate("Audit", context, async () => (await run(subagent("Auditor"), "Check")).finalOutput);
  const agent = agentOf("Desk", [subagent("Clerk").asTool({}), tool(defined("check", check))], [ASK, [["check"]]]);
  await run(stemma.follow(agent), "Go", inConversation());
  expect(await story()).toEqual(["delegate Clerk < t", "delegate Audit < t"]);
  expect(pay).toHaveBeenCalledOnce();
});

test("with no id, an unfollowed agent's gated tool does not act, and a warning says why", async () => {
  const { stemma, pay } = await desk();
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  await run(agentOf("Desk", [refundFor(stemma, pay)], [[["refund"]]]), "Go");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("conversationId"), "StemmaWarning");
  expect(pay).not.toHaveBeenCalled();
  warn.mockRestore();
});

test("a mistake in the wiring is named", async () => {
  const { stemma, pay } = await desk();
  expect(() => stemma.gate(tool(defined("refund", pay)), { effect })).toThrow("tool(stemma.gate(");
  expect(() => stemma.gate(defined("refund", pay), {})).toThrow("effect must be a function");
  expect(() => stemma.follow({})).toThrow("takes an agent");
});
