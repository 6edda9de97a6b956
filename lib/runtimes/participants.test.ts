import { describe, expect, test, vi } from "vitest";
import { all } from "@/lib/client/testing/clients";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { startAi } from "./ai/testing/runs";
import { NotPerformed } from "./common-exports";
import { startAgents } from "./openai-agents/testing/runs";
import { newFleet } from "./testing/fleet";

useScratchDatabase();

const effect = ({ order }) => ({ action: "payments.refund", target: `order/${order}` });
const refund = (order = 7) => ["refund", { order }];
const ask = (name: string) => [name, { input: "Help" }];
const promise = (id: string) => ["make_promise", { id, creditor: "customer:1", terms: id }];

describe.each([
  ["the AI SDK", startAi],
  ["the Agents SDK", startAgents],
])("%s", (_, start) => {
  /** Each `run` is a new process. */
  async function desk({ fields = {}, rules = {}, work = ({ order }) => `paid ${order}` } = {}) {
    const fleet = await newFleet(fields);
    const pay = vi.fn(work);
    function boot() {
      const app = start(fleet.options);
      return { ...app, tools: { refund: app.gated("refund", pay, { effect, ...rules }), ...app.duties } };
    }
    async function run(script, { conversation = "t", ...options } = {}) {
      const app = boot();
      return (await app.run(conversation, app.tools, script, options)).heard;
    }
    const statuses = async () => (await fleet.effects()).map(({ status }) => status);
    const living = async () => (await fleet.incarnations()).filter(({ status }) => status === "active");
    return { ...fleet, pay, boot, run, statuses, living };
  }

  test.each([false, true])("an act happens once, in any conversation or process (streaming: %s)", async (stream) => {
    const { run, pay } = await desk();
    expect(await run([[refund()], [refund()]], { stream })).toEqual(["paid 7", "paid 7"]);
    expect(await run([[refund()]], { stream })).toEqual(["paid 7"]);
    expect(await run([[refund()]], { stream, conversation: "other" })).toEqual([
      expect.stringMatching(/^Stemma: possible-repeat\. .*in another conversation.*Do not do it again/),
    ]);
    expect(pay).toHaveBeenCalledOnce();
  });

  test("parallel calls run as their caller, and equal ones act once", async () => {
    const { run, pay, story } = await desk();
    expect(await run([[refund(1), refund(2), refund(1)]])).toEqual(["paid 1", "paid 2", "paid 1"]);
    expect(pay).toHaveBeenCalledTimes(2);
    expect(await story()).toEqual([]);
  });

  test("conversations that stream at once through the same tools keep their own acts", async () => {
    const { boot, effects } = await desk();
    const app = boot();
    const orders = [1, 2, 3];
    await Promise.all(
      orders.map((n) => app.run(`c${n}`, app.tools, [[refund(n)], [refund(n * 10)]], { stream: true })),
    );
    for (const n of orders) {
      expect((await effects(`c${n}`)).map(({ target }) => target).sort()).toEqual([`order/${n}`, `order/${n}0`]);
    }
  });

  test("a repeatable change to A, B and A is three acts", async () => {
    const rules = { effect: () => ({ action: "crm.address", target: "customer:1" }) };
    const { run, pay } = await desk({ fields: { policy: { repeatable: ["crm.*"] } }, rules });
    await run(["A", "B", "A"].map((order) => [refund(order)]));
    expect(pay.mock.calls.map(([{ order }]) => order)).toEqual(["A", "B", "A"]);
  });

  test.each([
    ["throws", () => Promise.reject(new Error("timed out")), {}, "unconfirmed", 1],
    ["throws NotPerformed", () => Promise.reject(new NotPerformed("declined")), {}, "absent", 2],
    ["reports an error", () => ({ isError: true }), {}, "unconfirmed", 1],
    ["reports an error that means absent", () => ({ isError: true }), { onError: "absent" }, "absent", 2],
  ])("a tool that %s leaves no receipt", async (_, work, rules, status, tries) => {
    const { run, pay, effects } = await desk({ work, rules });
    const [, second] = await run([[refund()], [refund()]]);
    expect(second.startsWith("Stemma: effect-unconfirmed")).toBe(tries === 1);
    expect(pay).toHaveBeenCalledTimes(tries);
    expect(await effects()).toMatchObject([{ status, receipt: null }]);
  });

  test("an act in doubt is read back before a handoff, also after a restart", async () => {
    const readback = vi.fn().mockRejectedValueOnce(new Error("no answer"));
    readback.mockResolvedValue({ outcome: "happened", receipt: "found" });
    const { run, statuses } = await desk({ work: () => Promise.reject(new Error("timed out")), rules: { readback } });
    await run([[refund()]]);
    expect(await statuses()).toEqual(["unconfirmed"]);
    await run([], { agent: "Billing" });
    expect(await statuses()).toEqual(["confirmed"]);
    expect(await run([[refund()]], { agent: "Billing" })).toEqual(["found"]);
  });

  test("with no readback, an act in doubt quarantines the agent that takes over, and its model is told", async () => {
    const { run, pay, incarnations } = await desk({ work: () => Promise.reject(new Error("timed out")) });
    await run([[refund(1)]]);
    expect(await run([[refund(2)]], { agent: "Billing" })).toEqual([expect.stringMatching(/^Stemma: .*quarantined/)]);
    await run([]);
    expect((await incarnations()).map(({ status }) => status)).toEqual(["superseded", "superseded", "quarantined"]);
    expect(pay).toHaveBeenCalledOnce();
  });

  test("a delegate's act in doubt is not tried again by its caller", async () => {
    const { boot, pay, living } = await desk({ work: () => Promise.reject(new Error("timed out")) });
    const app = boot();
    const clerk = app.subagent("Clerk", app.tools, [[refund()]]);
    const { heard } = await app.run("t", { ...app.tools, clerk }, [[ask("clerk")], [refund()]]);
    expect(heard[1]).toMatch(/^Stemma: effect-unconfirmed/);
    expect(pay).toHaveBeenCalledOnce();
    expect(await living()).toHaveLength(1);
  });

  const approving = { policy: { acts: [{ action: "payments.*", unit: "EUR", approveAbove: "100" }] } };
  const large = (input) => ({ ...effect(input), amount: { value: "200", unit: "EUR" } });

  test("a call waits for Stemma's approval, and the model hears of a rejection", async () => {
    const onReview = vi.fn().mockImplementationOnce(({ id }) => void app.approve(id));
    onReview.mockImplementation(({ id }) => void app.admin.decide(id, { decision: "reject", reason: "Replaced" }));
    const app = await desk({ fields: approving, rules: { effect: large, onReview } });
    expect(await app.run([[refund(1)], [refund(2)]])).toEqual([
      "paid 1",
      expect.stringMatching(/approval-denied.*Replaced/),
    ]);
    expect(app.pay).toHaveBeenCalledOnce();
  });

  test("a call that may not wait says so, and acts in a later turn", async () => {
    const app = await desk({ fields: approving, rules: { effect: large, waitForApproval: false } });
    expect(await app.run([[refund()]])).toEqual([expect.stringMatching(/approval-required.*Do not act yet/)]);
    await app.approve((await app.reviews())[0].id);
    expect(await app.run([[refund()]])).toEqual(["paid 7"]);
  });

  test("an abort ends the wait for an approval, and nothing is done", async () => {
    const stop = new AbortController();
    const app = await desk({ fields: approving, rules: { effect: large, onReview: () => stop.abort() } });
    await expect(app.run([[refund()]], { signal: stop.signal })).rejects.toThrow(/abort/i);
    expect(app.pay).not.toHaveBeenCalled();
  });

  test("an abort reaches the tool, and leaves its act in doubt", async () => {
    const stop = new AbortController();
    function work(_input, signal) {
      stop.abort();
      signal.throwIfAborted();
    }
    const { run, statuses } = await desk({ work });
    await expect(run([[refund()]], { signal: stop.signal })).rejects.toThrow(/abort/i);
    expect(await statuses()).toEqual(["unconfirmed"]);
  });

  test("each model call starts with one preamble, which has the latest promises", async () => {
    const app = (await desk({ fields: { identity: { text: "You are the desk.", author: "support" } } })).boot();
    const script = [
      [promise("call-back"), promise("no spaces")],
      [["discharge_promise", { id: 7 }], ["duties"]],
    ];
    const { systems, heard } = await app.run("t", app.tools, script);
    for (const system of systems) expect(system.split("You are the desk.")).toHaveLength(2);
    expect(systems.map((system) => system.includes("call-back"))).toEqual([false, true, true]);
    expect(systems.at(-1)).toMatch(/\n\nBe brief\.$/);
    expect(heard[1]).toMatch(/^Stemma: invalid-request/);
    expect(heard[2]).toMatch(/expected string/);
    expect(JSON.parse(heard[3]).promises).toMatchObject([{ id: "call-back" }]);
  });

  test("subagents, nested and parallel, act as delegates and leave their promises to their caller", async () => {
    const { boot, story, effects, incarnations, living, agentOf, pay } = await desk();
    const app = boot();
    const clerk = app.subagent("Clerk", app.tools, [[refund(1), promise("from-clerk")]]);
    const audit = app.subagent("Audit", { clerk }, [[ask("clerk")]]);
    const care = app.subagent("Care", app.tools, [[refund(2)]]);
    const { heard } = await app.run("t", { ...app.tools, audit, care }, [[ask("audit"), ask("care")], [refund(1)]]);

    expect(heard).toEqual(["Done", "Done", "paid 1"]);
    expect(pay).toHaveBeenCalledTimes(2);
    expect((await story()).sort()).toEqual(["delegate Audit < t", "delegate Care < t", "delegate Clerk < Audit"]);
    const names = new Map((await incarnations()).map(({ id, name }) => [id, name]));
    const acts = (await effects()).map(({ target, incarnationId }) => `${target} ${names.get(incarnationId)}`);
    expect(acts.sort()).toEqual(["order/1 Clerk", "order/2 Care"]);
    expect(await living()).toMatchObject([{ name: "t" }]);
    expect((await (await agentOf("t")).manifest()).commitments).toMatchObject([{ id: "from-clerk" }]);
  });

  test("another agent's turn is a handoff, also back again, and the same agent's is none", async () => {
    const { run, story, pay, boot } = await desk();
    for (const agent of ["Desk", "Billing", "Billing", "Desk", "Billing"]) await run([[refund()]], { agent });
    expect(await story()).toEqual(["handoff Billing < t", "handoff Desk < Billing", "handoff Billing < Desk"]);
    expect(pay).toHaveBeenCalledOnce();
    expect(await (await boot().stemma.agent("t")).manifest()).toMatchObject({ name: "Billing", status: "active" });
  });

  test("with Stemma down nothing acts, and a delegate that returned meanwhile is retired later", async () => {
    const { boot, network, pay, living, run, admin, lineageOf } = await desk();
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
    const app = boot();
    const outage = app.plain(() => String((network.down = true)));
    const audit = app.subagent("Audit", { ...app.tools, outage }, [[["outage"]], [refund()]]);
    await expect(app.run("t", { audit }, [[ask("audit")]])).rejects.toMatchObject({ code: "unreachable" });
    expect(pay).not.toHaveBeenCalled();
    expect(warn).toHaveBeenCalledWith(expect.stringContaining("catch up later"), "StemmaWarning");
    warn.mockRestore();

    network.down = false;
    expect(await living()).toHaveLength(2);
    await run([]);
    expect(await living()).toHaveLength(1);
    const events = await all(admin.events(await lineageOf("t")));
    expect(events.filter(({ type }) => type === "incarnation.retired")).toHaveLength(1);
  });

  test.each([undefined, "", 7, "x".repeat(501)])("a run without a usable id says how to give one (%#)", async (id) => {
    const { boot, network } = await desk();
    const app = boot();
    await expect(app.run(id, app.tools, [[refund()]])).rejects.toThrow(/needs a conversation's id.*, as in /);
    expect(network.requests).toBe(0);
  });
});
