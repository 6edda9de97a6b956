import type { ReactNode } from "react";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { agentsProgram, aiProgram, langGraphProgram } from "./framework-programs";
import {
  environment,
  FLEET_STAND_INS,
  httpCalls,
  installation,
  mcpSettings,
  pluginInstallation,
  proxySettings,
  sdkProgram,
  type Site,
  type Wiring,
} from "./snippets";
import { Code, Step } from "./steps";

export type Recipe = {
  id: string;
  title: string;
  summary: string;
  /** What is made here first, if anything. */
  startsFrom?: "fleet" | "agent";
  /** What a new fleet should be allowed, where the recipe names the actions itself. */
  scopes?: string;
  steps: (wiring: Wiring) => ReactNode;
  /** Another way, shown after the steps. */
  shortcut?: (site: Site) => ReactNode;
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

function agentSteps(program: string, more: ReactNode): Recipe["steps"] {
  return function steps() {
    return (
      <>
        {installCommand}
        <Step
          title="Add the hooks, in your project’s folder"
          note={
            <>
              Leave out <Code>--enforce</Code> to record without ever stopping a call. Add{" "}
              <Code>--identity AGENT.md</Code> to give every session that file word for word. Your other settings are
              kept, and <Code>--undo</Code> takes the hooks out. {elsewhere}
            </>
          }
        >
          <CodeBlock code={`stemma connect ${program} --enforce`} label="the command" />
        </Step>
        {more}
        <Step title="Check it" note="It says what is connected, what is silently off, and how to cure that.">
          <CodeBlock code="stemma doctor" label="the command" />
        </Step>
        <Step title="Start a session" note="Its project appears on the overview. You can pause it there." />
      </>
    );
  };
}

const promisesStep = (command: string): ReactNode => (
  <Step title="Let it record its promises" note="Optional. What it undertakes then stays owed after a compaction.">
    <CodeBlock code={command} label="the command" />
  </Step>
);

const AGENT_SUMMARY =
  "Hooks record each session, compaction, fork and subagent. An agent that has forgotten its pull request is told the address, and cannot open a second.";

const CODING_AGENTS: Recipe[] = [
  {
    id: "claude-code",
    title: "Claude Code",
    summary: AGENT_SUMMARY,
    steps: agentSteps("claude-code", promisesStep("claude mcp add stemma -- stemma mcp")),
    shortcut: (site) => (
      <>
        <h2 className="font-semibold">Or install the plugin</h2>
        <p className="text-muted">It takes the place of steps 2 and 3. Run this in your project’s folder.</p>
        <CodeBlock code={pluginInstallation(site)} label="the plugin’s command" />
      </>
    ),
  },
  {
    id: "codex",
    title: "Codex",
    summary: AGENT_SUMMARY,
    steps: agentSteps(
      "codex",
      <>
        <Step
          title="Trust them"
          note={
            <>
              Start <Code>codex</Code> in the project, trust the folder, and review the hooks with <Code>/hooks</Code>.
              Until then Codex skips them without a word.
            </>
          }
        />
        {promisesStep("codex mcp add stemma -- stemma mcp")}
      </>,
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
    id: "proxy",
    title: "MCP proxy",
    summary:
      "For any MCP server and any host, in any language. Each call that changes something goes through the gate, and neither side is changed.",
    startsFrom: "fleet",
    scopes: "mcp.*",
    steps: (wiring) => (
      <>
        {installCommand}
        <Step
          title="Put it in front of a server, in your host’s settings"
          note={
            <>
              Your server’s own command follows the <Code>--</Code>. With this one, ask the model twice to move a file:
              the second call gets the first one’s result. List what may happen again, such as{" "}
              <Code>mcp.write_file</Code>, as repeatable in the fleet’s policy. <Code>stemma proxy --init</Code> writes
              a first rules file, in which you can name each tool’s target and amount. Keep these settings out of git.
            </>
          }
        >
          {wiring.id !== FLEET_STAND_INS.id && !wiring.scopes.some((scope) => /^(?:\*$|mcp\.)/.test(scope)) && (
            <Notice tone="warn">
              This fleet may not do <Code>mcp.*</Code>, so a call without a rule will be refused. Widen its ceiling
              first.
            </Notice>
          )}
          <CodeBlock code={proxySettings(wiring)} label="the settings" />
        </Step>
      </>
    ),
  },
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
    title: "MCP tools",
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
