import { generateText, streamText, tool, ToolLoopAgent } from "ai";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { all } from "@/lib/client/testing/clients";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { newFleet } from "../testing/fleet";
import { connect } from ".";
import { scripted } from "./testing/runs";

useScratchDatabase();

const effect = () => ({ action: "payments.refund", target: "order/7" });
const inputSchema = z.object({});

async function desk(execute = vi.fn(() => "paid"), more = {}) {
  const fleet = await newFleet();
  const stemma = connect(fleet.options);
  const tools = { refund: stemma.gate(tool({ inputSchema, execute, ...more }), { effect }) };
  function asking(script = [[["refund"]]]) {
    const { model, stopWhen, ...seen } = scripted(script);
    return { ...seen, settings: { model, stopWhen, tools, prompt: "Go" } };
  }
  async function streamed(more = {}) {
    const { fullStream } = streamText(stemma.conversation("t", { ...asking().settings, ...more }));
    const parts = (await all(fullStream)).filter(({ type }) => type === "tool-result" || type === "tool-error");
    return parts.map(({ output, preliminary, error }) => error?.message ?? (preliminary ? `(${output})` : output));
  }
  return { ...fleet, stemma, tools, execute, asking, streamed };
}

async function* paying() {
  yield "asking";
  yield "paid";
}

test("preliminary results come through while the tool runs, and only the last is its receipt", async () => {
  const { streamed, effects } = await desk(paying);
  expect(await streamed()).toEqual(["(asking)", "(paid)", "paid"]);
  expect(await streamed()).toEqual(["(paid)", "paid"]);
  expect(await effects()).toMatchObject([{ status: "confirmed", receipt: "paid" }]);
});

test("a plain function that returns a stream is read to its end", async () => {
  expect(await (await desk(() => paying())).streamed()).toEqual(["paid"]);
});

test("a stream that fails leaves its act in doubt", async () => {
  const { streamed, effects } = await desk(async function* () {
    yield "asking";
    throw new Error("timed out");
  });
  expect(await streamed()).toEqual(["(asking)", "timed out"]);
  expect(await effects()).toMatchObject([{ status: "unconfirmed" }]);
});

test("a stream that just ends when it is aborted gives no receipt", async () => {
  const stop = new AbortController();
  const { stemma, asking, effects } = await desk(async function* () {
    yield "asking";
    stop.abort();
  });
  const settings = stemma.conversation("t", { ...asking().settings, abortSignal: stop.signal });
  await expect(generateText(settings)).rejects.toThrow(/abort/i);
  expect(await effects()).toMatchObject([{ status: "unconfirmed" }]);
});

test.each([true, false])("the SDK's own approval comes before the gate (approved: %s)", async (approved) => {
  const { stemma, asking, effects, execute } = await desk(undefined, { needsApproval: true });
  const first = await generateText(stemma.conversation("t", asking().settings));
  expect(await effects()).toEqual([]);
  const { approvalId } = first.content.find(({ type }) => type === "tool-approval-request");
  const answer = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved }] };
  const messages = [{ role: "user", content: "Go" }, ...first.response.messages, answer];
  for (let sent = 0; sent < 2; sent++) {
    await generateText(stemma.conversation("t", { ...asking([]).settings, prompt: undefined, messages }));
  }
  expect(execute).toHaveBeenCalledTimes(Number(approved));
});

test("one agent serves many conversations, with a subagent that streams", async () => {
  const { stemma, asking, story, incarnations } = await desk();
  const inner = asking();
  const clerk = new ToolLoopAgent({
    ...inner.settings,
    prepareStep: () => ({ system: "Pay." }),
    prepareCall: (call) => stemma.delegate("Clerk", call),
  });
  const help = tool({
    inputSchema,
    async *execute() {
      yield "working";
      yield await (
        await clerk.stream({ prompt: "Pay" })
      ).finishReason;
    },
  });
  const agent = new ToolLoopAgent({
    model: scripted([[["help"]]]).model,
    tools: { help },
    prepareCall: ({ options, ...call }) => stemma.conversation(options.chat, call),
  });
  await (await agent.stream({ prompt: "Go", options: { chat: "t" } })).consumeStream();
  expect(await story()).toEqual(["delegate Clerk < t"]);
  const [, delegate] = await incarnations();
  expect(delegate.status).toBe("retired");
  expect(inner.systems()[0]).toMatch(new RegExp(`${delegate.id}[^]*Pay\\.$`));
  expect(inner.outputs()).toEqual([{ type: "text", value: "paid" }]);
});

test("the app's prepareStep is kept, and settings that are wrapped again belong to the last conversation", async () => {
  const { stemma, asking, effects, lineageOf } = await desk();
  const { settings, systems } = asking();
  const prepareStep = ({ stepNumber }) => ({ system: `Step ${stepNumber}` });
  await generateText(stemma.conversation("t", stemma.conversation("first", { ...settings, prepareStep })));
  expect(await effects()).toHaveLength(1);
  expect(systems()).toEqual([expect.stringMatching(/\nStep 0$/), expect.stringMatching(/\nStep 1$/)]);
  expect(systems()[1]).toContain(await lineageOf("t"));
  expect(systems()[1]).not.toContain(await lineageOf("first"));

  const naming = stemma.conversation("t", { ...settings, prepareStep: () => ({ model: "some/model" }) });
  await expect(generateText(naming)).rejects.toThrow("Return the model itself");
});

test("without the preamble a model answers while Stemma is down, and hears that nothing was done", async () => {
  const { stemma, asking, network, execute } = await desk();
  const { settings, outputs, systems } = asking();
  network.down = true;
  expect((await generateText(stemma.conversation("t", settings, { preamble: false }))).text).toBe("Done");
  expect(outputs()).toEqual([{ type: "error-text", value: expect.stringMatching(/unreachable.*Nothing was done/) }]);
  expect(systems()).toEqual(["", ""]);
  expect(execute).not.toHaveBeenCalled();
});

test("a gated tool does not act in settings that were not wrapped, also a subagent's, and says why", async () => {
  const { stemma, asking, execute } = await desk();
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  const [bare, inner] = [asking(), asking()];
  await generateText(bare.settings);
  const tools = { help: tool({ inputSchema, execute: async () => (await generateText(inner.settings)).text }) };
  await generateText(stemma.conversation("t", { ...asking([[["help"]]]).settings, tools }));
  for (const { outputs } of [bare, inner]) expect(outputs()[0].value).toMatch(/stemma\.conversation.*stemma\.delegate/);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("stemma.conversation("), "StemmaWarning");
  expect(execute).not.toHaveBeenCalled();
  warn.mockRestore();
});

test("a mistake in the wiring is named", async () => {
  const { stemma, tools } = await desk();
  expect(() => stemma.gate(tool({ inputSchema }), { effect })).toThrow("execute function");
  expect(() => stemma.gate(tools.refund, {})).toThrow("effect must be a function");
  expect(() => stemma.conversation("t")).toThrow("No settings");
  expect(() => stemma.conversation("t", {}, { agent: "" })).toThrow("An agent's name");
  expect(() => stemma.delegate("Clerk", {})).toThrow("while a conversation's tool is running");
});
