import type { ReactNode } from "react";
import { CodeBlock } from "../ui/code-block";
import { agentsProgram, aiProgram, langGraphProgram } from "./framework-programs";
import { environment, httpCalls, installation, mcpSettings, sdkProgram, type Wiring } from "./snippets";
import { Code, Step } from "./steps";

export type Recipe = {
  id: string;
  title: string;
  summary: string;
  /** What is made here first, if anything. */
  startsFrom?: "fleet" | "agent";
  steps: (wiring: Wiring) => ReactNode;
};

export type RecipeGroup = { title: string; recipes: Recipe[] };

const installCommand = (
  <Step
    title="Put the command on your PATH"
    note={
      <>
        Run this in your copy of Stemma. Skip it if <Code>stemma --version</Code> already works.
      </>
    }
  >
    <CodeBlock code="npm link" label="the command" />
  </Step>
);

const installClient = (wiring: Wiring, packages: string[] = []): ReactNode => (
  <Step
    title="Add it to your project"
    note={!wiring.packageFolder && "Stemma is not on a registry. Give npm the folder of your copy, or its tarball."}
  >
    <CodeBlock code={`${installation(wiring, packages)}\n${environment(wiring)}`} label="the set-up" />
  </Step>
);

const elsewhere = (
  <>
    If Stemma runs on another machine, set <Code>STEMMA_URL</Code> to its address and <Code>STEMMA_TOKEN</Code> to an
    operator’s token from Settings.
  </>
);

const runIt = (
  <>
    Save it as <Code>agent.mjs</Code>, and run <Code>node agent.mjs</Code> twice.
  </>
);

function frameworkSteps(title: string, packages: string[], program: (wiring: Wiring) => string): Recipe["steps"] {
  const note = (
    <>
      Save it as <Code>agent.mjs</Code>, and run <Code>node agent.mjs</Code>. Two conversations ask for one refund, and
      it is paid once. It needs no API key.
    </>
  );
  return function steps(wiring) {
    return (
      <>
        {installClient(wiring, [...packages, "zod"])}
        <Step title={title} note={note}>
          <CodeBlock code={program(wiring)} label="the program" />
        </Step>
      </>
    );
  };
}

const FRAMEWORKS: Recipe[] = [
  {
    id: "langgraph",
    title: "LangGraph",
    summary:
      "Wrap the checkpointer, and each thread’s forks, merges and replays are recorded. A gated tool acts once across all of them.",
    startsFrom: "fleet",
    steps: frameworkSteps(
      "Wrap the checkpointer, and gate a tool",
      ["@langchain/langgraph", "@langchain/core"],
      langGraphProgram,
    ),
  },
  {
    id: "ai",
    title: "Vercel AI SDK",
    summary:
      "For generateText, streamText and agents. The model is told what it owes, and a gated tool acts once across all of the app’s conversations.",
    startsFrom: "fleet",
    steps: frameworkSteps("Name the conversation, and gate a tool", ["ai"], aiProgram),
  },
  {
    id: "openai-agents",
    title: "OpenAI Agents",
    summary:
      "For OpenAI’s Agents SDK. Handoffs and subagents are recorded, each agent is told what it owes, and a gated tool acts once across all of the app’s conversations.",
    startsFrom: "fleet",
    steps: frameworkSteps("Follow the agent, and gate a tool", ["@openai/agents"], agentsProgram),
  },
];

const CODING_AGENTS: Recipe[] = [
  {
    id: "claude-code",
    title: "Claude Code",
    summary: "Hooks record each session, compaction, fork and subagent, and give each its instructions word for word.",
    steps: () => (
      <>
        {installCommand}
        <Step
          title="Add the hooks, in your project’s folder"
          note={
            <>
              <Code>--identity</Code> names your file of instructions, and is optional. Your other settings are kept,
              and <Code>--undo</Code> takes the hooks out. {elsewhere}
            </>
          }
        >
          <CodeBlock code="stemma connect claude-code --identity AGENT.md" label="the command" />
        </Step>
        <Step
          title="Let it record its promises"
          note="Optional. What it undertakes then stays owed after a compaction."
        >
          <CodeBlock code="claude mcp add stemma -- stemma mcp" label="the command" />
        </Step>
        <Step title="Start a session" note="Its lineage appears on the overview." />
      </>
    ),
  },
  {
    id: "git",
    title: "git",
    summary: "Each commit by an agent names its session, so you can trace it after the agent has been renamed.",
    steps: () => (
      <>
        {installCommand}
        <Step
          title="Add the hooks, in your repository"
          note={
            <>
              Agents’ commits get an <Code>Agent-Session</Code> trailer. Your own hooks keep working, and{" "}
              <Code>--undo</Code> takes these out. {elsewhere}
            </>
          }
        >
          <CodeBlock code="stemma connect git" label="the command" />
        </Step>
        <Step
          title="Trace a commit"
          note="It leads to the session, its promises and its decisions. So does the search box."
        >
          <CodeBlock code="stemma blame HEAD" label="the command" />
        </Step>
      </>
    ),
  },
];

const ANYTHING_ELSE: Recipe[] = [
  {
    id: "sdk",
    title: "TypeScript",
    summary: "For an agent of your own. The client gives it its instructions, and makes each act happen once.",
    startsFrom: "agent",
    steps: (wiring) => (
      <>
        {installClient(wiring)}
        <Step title="Fetch the preamble, and act through the gate" note={runIt}>
          <CodeBlock code={sdkProgram(wiring)} label="the program" />
        </Step>
      </>
    ),
  },
  {
    id: "mcp",
    title: "MCP",
    summary:
      "For any host that speaks MCP. The model gets tools to read what it owes, promise, pass the gate and hand off.",
    startsFrom: "agent",
    steps: (wiring) => (
      <>
        {installCommand}
        <Step
          title="Add the server to your host’s settings"
          note="Then ask the model to read its preamble. These settings go on working after a handoff. Keep them out of git."
        >
          <CodeBlock code={mcpSettings(wiring)} label="the settings" />
        </Step>
      </>
    ),
  },
  {
    id: "http",
    title: "HTTP",
    summary: "For any other language. Everything is JSON under /api/v1, and /api/v1/openapi.json describes it.",
    startsFrom: "agent",
    steps: (wiring) => (
      <Step
        title="Fetch the preamble, ask the gate, and confirm"
        note={
          <>
            Act between the last two calls, and only if the decision is <Code>proceed</Code>.
          </>
        }
      >
        <CodeBlock code={`${environment(wiring)}\n${httpCalls(wiring)}`} label="the calls" />
      </Step>
    ),
  },
];

/** The page opens on the first recipe. */
export const RECIPE_GROUPS: RecipeGroup[] = [
  { title: "Frameworks", recipes: FRAMEWORKS },
  { title: "Coding agents", recipes: CODING_AGENTS },
  { title: "Anything else", recipes: ANYTHING_ELSE },
];
