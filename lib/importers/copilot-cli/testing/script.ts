// Writes sessions in the shapes of Copilot CLI 1.0.
export const CWD = "/srv/shop";

let clock = Date.UTC(2026, 0, 1);
let serial = 0;
const now = () => new Date((clock += 1000)).toISOString();
const newId = () => `00000000-0000-4000-8000-${String(++serial).padStart(12, "0")}`;

export class Script {
  constructor() {
    this.id = newId();
    this.records = [];
    /** The subagent that is at work. */
    this.agent = undefined;
    const context = { cwd: CWD, repository: "example/shop", repositoryHost: "github.com", branch: "main" };
    this.add("session.start", { sessionId: this.id, producer: "copilot-agent", startTime: now(), context });
  }

  get path() {
    return `.copilot/session-state/${this.id}/events.jsonl`;
  }

  add(type, data, agentId = this.agent?.id) {
    this.records.push({
      type,
      data,
      id: newId(),
      timestamp: now(),
      parentId: this.records.at(-1)?.id ?? null,
      agentId,
    });
    return this;
  }

  prompt(content) {
    return this.add("user.message", { content });
  }

  start(toolName, input, fields = {}) {
    const toolCallId = `call_${++serial}`;
    this.add("assistant.message", { content: "", toolRequests: [{ toolCallId, name: toolName, arguments: input }] });
    this.add("tool.execution_start", {
      toolCallId,
      toolName,
      arguments: input,
      parentToolCallId: this.agent?.call,
      ...fields,
    });
    return toolCallId;
  }

  call(tool, input, content = "ok", fields = {}) {
    const toolCallId = this.start(tool, input);
    return this.add("tool.execution_complete", { toolCallId, success: true, result: { content }, ...fields });
  }

  fail(tool, input, code, message) {
    return this.call(tool, input, undefined, { success: false, result: undefined, error: { code, message } });
  }

  run(command, output = "", exitCode = 0) {
    const content = `${output}\n<shellId: 0 completed with exit code ${exitCode}>`;
    return this.call("bash", { command }, content, { shellExecution: { exitCode } });
  }

  sql(query) {
    return this.call("sql", { query });
  }

  task(description, work, end = {}) {
    const caller = this.agent;
    const toolCallId = this.start("task", { description, prompt: `Please: ${description}` });
    this.agent = { id: newId(), call: toolCallId };
    const about = { toolCallId, agentName: "general-purpose" };
    this.add("subagent.started", { ...about, agentDescription: description, parentId: caller?.id });
    work(this.prompt(`Please: ${description}`));
    this.add("subagent.completed", { ...about, ...end });
    this.agent = caller;
    return this.add("tool.execution_complete", { toolCallId, success: true, result: { content: "Done." } });
  }

  compact(summaryContent) {
    return this.add("session.compaction_complete", { success: true, summaryContent });
  }

  fork() {
    const copy = new Script();
    const [start, ...rest] = this.records;
    copy.records = [{ ...copy.records[0], id: start.id }, ...rest];
    copy.add("session.info", { infoType: "fork", message: `Forked from "A" (${this.id}) as "A (fork)" (${copy.id}).` });
    this.add("session.info", { infoType: "fork", message: `Forked this session into "A (fork)" (${copy.id}).` });
    return copy;
  }

  /** It leaves no trace of the last turn. */
  rewind() {
    this.records.length = this.records.findLastIndex(({ type }) => type === "user.message");
    return this;
  }
}

export const filesOf = (...scripts) => Object.fromEntries(scripts.map(({ path, records }) => [path, records]));

export function shippingStory() {
  const main = new Script().prompt("Ship");
  main.sql("INSERT INTO todos (id, title) VALUES ('w', 'Write'), ('r', 'Release')");
  main.call("create", { path: `${CWD}/basket.ts` });
  main.task("Test", (helper) =>
    helper.task("Lint", (inner) => inner.run("npm run lint")).sql("UPDATE todos SET status = 'done' WHERE id = 'w'"),
  );
  main.compact("The basket is written.").prompt("Commit").run("git commit -am Basket", "[main 04fc433] Basket");
  const fork = main.fork().prompt("Tag").run("git tag v1");
  main.prompt("Publish").run("npm publish");
  return { main, fork };
}
