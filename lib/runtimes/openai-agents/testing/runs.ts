import { Agent, run, setTraceProcessors, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { connect } from "..";

// The default one sends traces to OpenAI.
setTraceProcessors([]);

/** Each step of the script is a list of `[tool, input]` to call at once. After the last, the model says "Done". */
export function agentOf(name, tools = [], script = [], more = {}) {
  const call = ([tool, input = {}]) => functionCall(tool, input, { callId: crypto.randomUUID() });
  const model = new ScriptedModel([...script.map((calls) => calls.map(call)), [assistantMessage("Done")]]);
  return new Agent({ name, instructions: "Be brief.", tools, model, ...more });
}

export const heardBy = ({ model }) =>
  model.lastCall.request.input.filter(({ type }) => type === "function_call_result").map(({ output }) => output.text);

export const systemsOf = ({ model }) => model.calls.map(({ request }) => request.systemInstructions);

export const inConversation = (conversationId = "t") => ({ context: { conversationId } });

const parameters = { type: "object", properties: {}, required: [], additionalProperties: true };

export const defined = (name, execute, more = {}) => ({
  name,
  description: name,
  parameters,
  strict: false,
  execute,
  ...more,
});

/** One process of an app, in the terms that the tests of both SDKs share. Tools are given by name. */
export function startAgents(options) {
  const stemma = connect(options);
  const listed = (tools) => Object.entries(tools).map(([name, one]) => Object.assign(one, { name }));
  return {
    stemma,
    duties: Object.fromEntries(stemma.tools().map((one) => [one.name, one])),
    plain: (work) => tool(defined("plain", async (_input, context) => work(await stemma.agent(context)))),
    gated: (name, work, rules) =>
      tool(
        stemma.gate(
          defined(name, (input, _context, { signal }) => work(input, signal)),
          rules,
        ),
      ),
    subagent: (name, tools, script) => stemma.follow(agentOf(name, listed(tools), script)).asTool({}),

    async run(conversation, tools, script, { agent: name = "Desk", stream = false, signal = undefined } = {}) {
      const agent = stemma.follow(agentOf(name, listed(tools), script));
      const result = await run(agent, "Go", { context: { conversationId: conversation }, stream, signal });
      await result.completed;
      return { heard: heardBy(agent), systems: systemsOf(agent) };
    },
  };
}
