const START = Date.UTC(2027, 0, 4, 9);

/** Writes sessions as Pi 1.11 does. */
export class Pi {
  files = {};
  private tick = 0;

  now() {
    return new Date(START + ++this.tick * 1000).toISOString();
  }

  id() {
    return (++this.tick).toString(16).padStart(8, "0");
  }

  session(parent?) {
    return new Session(this, parent);
  }
}

class Session {
  id;
  path;
  records;
  leaf = null;

  constructor(
    private readonly pi: Pi,
    parent?,
  ) {
    const timestamp = pi.now();
    this.id = `${pi.id()}-0000-7000-8000-000000000000`;
    this.path = `--srv-shop--/${timestamp.replace(/[:.]/g, "-")}_${this.id}.jsonl`;
    const parentSession = parent && `/home/dev/.pi/agent/sessions/${parent.path}`;
    this.records = [{ type: "session", version: 3, id: this.id, timestamp, cwd: "/srv/shop", parentSession }];
    pi.files[this.path] = this.records;
  }

  add(type, fields) {
    const id = this.pi.id();
    this.records.push({ type, id, parentId: this.leaf, timestamp: this.pi.now(), ...fields });
    return this.goTo(id);
  }

  goTo(leaf) {
    this.leaf = leaf;
    return this;
  }

  prompt(text) {
    return this.add("message", { message: { role: "user", content: [{ type: "text", text }] } });
  }

  call(name, input, text?, fields = {}) {
    const call = { type: "toolCall", id: `call_${this.pi.id()}`, name, arguments: input };
    this.add("message", { message: { role: "assistant", content: [call], stopReason: "toolUse" } });
    if (text === undefined) return this;
    const result = { role: "toolResult", toolCallId: call.id, toolName: name, content: [{ type: "text", text }] };
    return this.add("message", { message: { ...result, isError: false, durationMs: 3, ...fields } });
  }

  run(command, text = "(no output)", fields = {}) {
    return this.call("bash", { command }, text, fields);
  }

  todos(done) {
    const todos = Object.keys(done).map((text, index) => ({ id: index + 1, text, done: done[text] }));
    return this.call("todo", { action: "list" }, "Listed", { details: { todos } });
  }

  /** Copies the path to the leaf. */
  fork() {
    const copy = this.pi.session(this);
    const find = (id) => this.records.find((record) => record.id === id);
    for (let entry = find(this.leaf); entry; entry = find(entry.parentId)) copy.records.splice(1, 0, entry);
    return copy.goTo(this.leaf);
  }
}

export function releaseStory() {
  const pi = new Pi();
  const main = pi.session().prompt("Please release").add("session_info", { name: "Release" });
  const { leaf } = main.todos({ Tag: false, Announce: false });
  main.prompt("Tag it").run("git tag v1").goTo(leaf).add("branch_summary", { summary: "Tagged" });
  main.prompt("Again").run("git tag v1").add("compaction", { summary: "## Goal\nShip v1" });
  const copy = main.todos({ Tag: true, Announce: false }).fork();
  copy.prompt("Announce").call("write", { path: "/srv/shop/news.md" }, "Wrote").todos({ Tag: true, Announce: true });
  main.prompt("Push").run("git push");
  return { files: pi.files, main, copy };
}
