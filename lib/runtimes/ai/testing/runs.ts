import { generateText, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";
import { connect } from "..";

const usage = { inputTokens: {}, outputTokens: {} };

/** Each step of the script is a list of `[tool, input]` to call at once. After the last, the model says "Done". */
export function scripted(script = []) {
  const steps = [...script];
  function answer() {
    const calls = (steps.shift() ?? []).map(([toolName, input = {}]) => ({
      type: "tool-call",
      toolCallId: crypto.randomUUID(),
      toolName,
      input: JSON.stringify(input),
    }));
    return { calls, finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop" } };
  }
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const { calls, finishReason } = answer();
      return {
        content: calls.length > 0 ? calls : [{ type: "text", text: "Done" }],
        finishReason,
        usage,
        warnings: [],
      };
    },
    async doStream() {
      const { calls, finishReason } = answer();
      const chunks = [...calls, { type: "finish", finishReason, usage }];
      return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
  const prompts = () => [...model.doGenerateCalls, ...model.doStreamCalls].map(({ prompt }) => prompt);
  const partsFrom = (prompt, from) => prompt.filter(({ role }) => role === from).flatMap(({ content }) => content);
  return {
    model,
    stopWhen: stepCountIs(20),
    outputs: () => partsFrom(prompts().at(-1), "tool").map(({ output }) => output),
    systems: () => prompts().map((prompt) => partsFrom(prompt, "system").join("\n\n")),
  };
}

const settingsOf = ({ model, stopWhen }, tools) => ({ model, stopWhen, tools, system: "Be brief.", prompt: "Go" });

/** One process of an app, in the terms that the tests of both SDKs share. Tools are given by name. */
export function startAi(options) {
  const stemma = connect(options);
  const plain = (execute) => tool({ inputSchema: z.looseObject({}), execute });
  return {
    stemma,
    duties: stemma.tools(),
    plain: (work) => plain(async () => work(await stemma.agent())),
    gated: (_name, work, rules) =>
      stemma.gate(
        plain((input, { abortSignal }) => work(input, abortSignal)),
        rules,
      ),
    subagent: (name, tools, script) =>
      plain(async () => (await generateText(stemma.delegate(name, settingsOf(scripted(script), tools)))).text),

    async run(conversation, tools, script, { agent = "Desk", stream = false, signal = undefined } = {}) {
      const model = scripted(script);
      const settings = stemma.conversation(
        conversation,
        { ...settingsOf(model, tools), abortSignal: signal },
        { agent },
      );
      await (stream ? streamText(settings).text : generateText(settings));
      // Version 7 puts an error's name before its message.
      const textOf = ({ value }) =>
        typeof value === "string" ? value.replace(/^StemmaError: /, "") : JSON.stringify(value);
      return { heard: model.outputs().map(textOf), systems: model.systems() };
    },
  };
}
