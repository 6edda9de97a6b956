const START = Date.UTC(2027, 0, 4, 9);

/** Writes rollouts as Codex does, in either storage mode. */
export class Codex {
  files = {};
  private tick = 0;

  constructor(readonly paginated: boolean) {}

  now() {
    return new Date(START + ++this.tick * 1000).toISOString();
  }

  /** A UUID of version 7, which holds its time. */
  id() {
    const time = Date.parse(this.now()).toString(16).padStart(12, "0");
    return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-000000000000`;
  }

  thread(header = {}) {
    return new Thread(this).open(header);
  }
}

class Thread {
  id;
  path;
  records;
  private rolloutId;
  private ordinal = 0;
  private calls = 0;
  /** Where each turn began. */
  private turns = [];

  constructor(private readonly codex: Codex) {
    this.id = codex.id();
  }

  open(header, rolloutId = this.id) {
    this.rolloutId = rolloutId;
    this.path = `sessions/rollout-2027-01-04-${this.id}${rolloutId === this.id ? "" : `_${rolloutId}`}.jsonl`;
    this.records = this.codex.files[this.path] = [];
    this.ordinal = header.history_base?.end_ordinal_exclusive ?? 0;
    return this.write("session_meta", { id: this.id, timestamp: this.codex.now(), cwd: "/srv/shop", ...header });
  }

  write(type, payload, timestamp = this.codex.now()) {
    this.records.push({ timestamp, ...(this.codex.paginated && { ordinal: this.ordinal++ }), type, payload });
    return this;
  }

  turn(text) {
    this.turns.push(this.here());
    this.write("event_msg", { type: "task_started", turn_id: this.codex.id() });
    const item = { type: "UserMessage", content: [{ type: "text", text }] };
    return this.write(
      "event_msg",
      this.codex.paginated ? { type: "item_completed", item } : { type: "user_message", message: text },
    );
  }

  call(name, input, output) {
    const id = `call_${++this.calls}`;
    const [type, body] =
      typeof input === "string"
        ? ["custom_tool_call", { input }]
        : ["function_call", { arguments: JSON.stringify(input) }];
    this.write("response_item", { type, name, call_id: id, ...body });
    return output === undefined ? this : this.write("response_item", { type: `${type}_output`, call_id: id, output });
  }

  run(cmd, output = "", status = "exited with code 0") {
    return this.call("exec_command", { cmd }, `Chunk ID: 1\nProcess ${status}\nOutput:\n${output}`);
  }

  plan(open, completed = []) {
    const steps = (texts, status) => texts.map((step) => ({ step, status }));
    return this.call(
      "update_plan",
      { plan: [...steps(completed, "completed"), ...steps(open, "pending")] },
      "Plan updated",
    );
  }

  /** Code mode. `items` are what Codex recorded of the script's own calls. */
  script(source, items = [], output = "Script completed\nWall time 0.1 seconds\nOutput:\n") {
    this.call("exec", source);
    const id = `call_${this.calls}`;
    for (const item of items) this.item(item);
    return output ? this.write("response_item", { type: "custom_tool_call_output", call_id: id, output }) : this;
  }

  item(item) {
    const id = `exec-${this.codex.id()}`;
    if (item.type.endsWith("_end")) return this.write("event_msg", { call_id: id, ...item });
    return this.write("event_msg", { type: "item_completed", item: { id, ...item } });
  }

  done() {
    return this.write("event_msg", { type: "task_complete" });
  }

  compact(message) {
    return this.write("compacted", { message }).write("event_msg", { type: "context_compacted" });
  }

  rewind(count = 1) {
    const [base] = this.turns.splice(-count);
    if (this.codex.paginated) return this.open({ history_base: base }, this.codex.id());
    return this.write("event_msg", { type: "thread_rolled_back", num_turns: count });
  }

  fork() {
    const copy = new Thread(this.codex);
    copy.turns = [...this.turns];
    if (this.codex.paginated) return copy.open({ forked_from_id: this.id, history_base: this.here() });
    return copy.open({ forked_from_id: this.id }).copy(this.records);
  }

  spawn(nickname, message) {
    const agent = new Thread(this.codex);
    const copied = [...this.records];
    this.call("spawn_agent", { message }, JSON.stringify({ agent_id: agent.id, nickname }));
    agent.open({
      forked_from_id: this.id,
      source: { subagent: { thread_spawn: { parent_thread_id: this.id, agent_nickname: nickname } } },
      ...(this.codex.paginated && { subagent_history_start_ordinal: copied.length + 1 }),
    });
    return agent.copy(copied).turn(message);
  }

  copy(records) {
    const now = this.codex.now();
    for (const { type, payload } of records) this.write(type, payload, now);
    return this;
  }

  private here() {
    return { thread_id: this.rolloutId, end_ordinal_exclusive: this.ordinal };
  }
}

/** A release with one of each: a fork, a rewind whose effect is repeated, a compaction and a subagent. */
export function releaseStory(paginated) {
  const codex = new Codex(paginated);
  const main = codex.thread();
  main.turn("Plan the release").plan(["Tag it", "Announce it"]).done();
  main.turn("Tag it").run("git commit -am Release", "[main 4be91c0] Release").plan(["Announce it"], ["Tag it"]).done();
  main.turn("Announce it").run("./announce").done();
  const fork = main.fork().turn("Finish up").plan([], ["Tag it", "Announce it"]).done();
  main.rewind().turn("Announce it properly").run("./announce").done();
  main.compact("The release is tagged.").turn("Check the notes");
  const agent = main.spawn("Finch", "Fix the notes").run("sed -i s/teh/the/ NOTES").done();
  main.done();
  return { files: codex.files, main, fork, agent };
}
