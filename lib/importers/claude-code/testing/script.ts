// Writes small Claude Code transcripts for tests.

const START = Date.UTC(2026, 2, 2, 9);
let serial = 0;
let clock = 0;

const hex = (length) => (++serial).toString(16).padStart(length, "0");
export const newUuid = () => `00000000-0000-4000-8000-${hex(12)}`;

export class Script {
  records = [];
  /** The uuid that the next record hangs from. Set it back to rewind. */
  tip = null;

  constructor(id = newUuid(), common = {}) {
    this.id = id;
    this.common = { cwd: "/srv/shop", isSidechain: false, ...common };
  }

  add(type, fields = {}) {
    const timestamp = new Date(START + 1000 * ++clock).toISOString();
    const record = {
      type,
      uuid: newUuid(),
      parentUuid: this.tip,
      sessionId: this.id,
      timestamp,
      ...this.common,
      ...fields,
    };
    this.records.push(record);
    this.tip = record.uuid;
    return this;
  }

  /** A record that is not on the chain. */
  note(type, fields) {
    this.records.push({ type, sessionId: this.id, ...fields });
    return this;
  }

  prompt(content, fields) {
    return this.add("user", { message: { role: "user", content }, ...fields });
  }

  reply(text = "Done.", model = "claude-test") {
    return this.add("assistant", { message: { role: "assistant", model, content: [{ type: "text", text }] } });
  }

  turn(text) {
    return this.prompt(text).reply();
  }

  call(name, input) {
    this.callId = `toolu_${hex(20)}`;
    return this.add("assistant", {
      message: { model: "claude-test", content: [{ type: "tool_use", id: this.callId, name, input }] },
    });
  }

  result(content = "ok", { details, error, id = this.callId } = {}) {
    const block = { type: "tool_result", tool_use_id: id, content, ...(error && { is_error: true }) };
    return this.add("user", {
      message: { role: "user", content: [block] },
      ...(details && { toolUseResult: details }),
    });
  }

  run(command, output) {
    return this.call("Bash", { command }).result(output);
  }

  /** A text that starts with "+" is completed. */
  todos(...texts) {
    const todos = texts.map((text) => ({
      content: text.replace(/^\+/, ""),
      status: text[0] === "+" ? "completed" : "pending",
    }));
    return this.call("TodoWrite", { todos }).result();
  }

  compact(summary = "The work so far.", logicalParentUuid = this.tip) {
    this.add("system", { subtype: "compact_boundary", parentUuid: null, logicalParentUuid });
    return this.prompt(summary, { isCompactSummary: true });
  }

  /** As --fork-session does: the same records from `from` on, under a new session id. */
  copy(common = {}, from = 0) {
    const copy = new Script(newUuid(), { ...this.common, ...common });
    copy.records = this.records.slice(from).map((record) => ({ ...record, ...common, sessionId: copy.id }));
    copy.tip = this.tip;
    return copy;
  }

  /** As the SDK does: new uuids, and a pointer on each record. */
  branch() {
    const copy = new Script(newUuid(), this.common);
    for (const { type, uuid, parentUuid, sessionId, ...fields } of this.records.filter((record) => record.uuid)) {
      copy.add(type, { ...fields, forkedFrom: { sessionId, messageUuid: uuid } });
    }
    return copy;
  }

  subagent(agentId) {
    return new Script(this.id, { isSidechain: true, agentId });
  }

  get path() {
    const { agentId } = this.common;
    return agentId ? `${this.id}/subagents/agent-${agentId}.jsonl` : `${this.id}.jsonl`;
  }
}

export const filesOf = (...scripts) => Object.fromEntries(scripts.map((script) => [script.path, script.records]));

/** How many incarnations each operation makes in `checkoutStory`. */
export const STORY = { activate: 1, delegate: 1, reset: 1, handoff: 1, fork: 2 };

/** A session with one of everything, its subagent, and a fork of it. */
export function checkoutStory() {
  const main = new Script()
    .note("ai-title", { aiTitle: "Fix the checkout" })
    .prompt("The checkout rounds badly: 9,99 € → 10 €");
  main
    .todos("Find the cause", "Write a test", "Tell support")
    .call("Agent", { description: "Trace the rounding", prompt: "Trace it" });
  const helper = main
    .subagent(`a${hex(16)}`)
    .prompt("Trace it")
    .run("touch trace.log")
    .reply();
  main.result("It is in total().", { details: { status: "completed", agentId: helper.common.agentId } });
  main.todos("+Find the cause", "Write a test", "Tell support").reply();
  const beforeDeploy = main.tip;
  main.prompt("Deploy it").run("./deploy.sh").reply();
  main.tip = beforeDeploy;
  main
    .prompt("Commit first, then deploy")
    .run("git commit -am Round", "[main 5eed1e5] Round")
    .run("./deploy.sh")
    .reply();
  main.compact().reply().todos("Write a test");
  const fork = main.copy({ sessionKind: "bg" }).note("custom-title", { customTitle: "Try banker's rounding" });
  main.turn("Go on").run("npm run format");
  fork.prompt("Try another way").call("Write", { file_path: "/srv/shop/round.ts", content: "…" }).result();
  return { main, helper, fork, files: filesOf(main, helper, fork) };
}

/** Two subagents that run side by side, and both edit cart.ts. */
export function twoAtOneFile() {
  const main = new Script().prompt("Fix the cart");
  const started = ["Round prices", "Add tax"].map((description) => {
    const { callId } = main.call("Agent", { description, prompt: description });
    return { callId, agent: main.subagent(`a${hex(16)}`).prompt(description) };
  });
  for (const { agent } of started) agent.call("Edit", { file_path: "/srv/shop/cart.ts" }).result();
  for (const { agent, callId } of started) {
    const { agentId } = agent.reply().common;
    main.result("Done.", { id: callId, details: { status: "completed", agentId } });
  }
  return { main, files: filesOf(main, ...started.map(({ agent }) => agent)) };
}
