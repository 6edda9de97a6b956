import { createHash } from "node:crypto";

const START = Date.UTC(2027, 0, 4, 9);
const CWD = "/srv/shop";
const CONTEXT = `<session_context>\n- **Workspace Directories:**\n  - ${CWD}\n</session_context>`;

/** Writes chats as Gemini CLI 0.72 does. */
export class Gemini {
  files = {};
  private tick = 0;

  now() {
    return new Date(START + ++this.tick * 1000).toISOString();
  }

  id() {
    return `${(++this.tick).toString(16).padStart(8, "0")}-0000-4000-8000-000000000000`;
  }

  chat() {
    const chat = new Chat(this);
    chat.records.push({ id: "context", timestamp: this.now(), type: "user", content: [{ text: CONTEXT }] });
    return chat;
  }
}

class Chat {
  path;
  records;
  private lastPrompt;

  constructor(
    private readonly gemini: Gemini,
    parent?,
    readonly id = gemini.id(),
  ) {
    const projectHash = createHash("sha256").update(CWD).digest("hex");
    const kind = parent ? { kind: "subagent", directories: [CWD] } : { kind: "main" };
    this.records = [{ sessionId: id, projectHash, startTime: gemini.now(), ...kind }];
    this.path = `.gemini/tmp/shop/chats/${parent ? `${parent.id}/${id}` : `session-${id.slice(0, 8)}`}.jsonl`;
    gemini.files[this.path] = this.records;
  }

  add(type, content, fields = {}) {
    const message = { id: this.gemini.id(), timestamp: this.gemini.now(), type, content, ...fields };
    this.records.push(message, { $set: { lastUpdated: message.timestamp } });
    return message;
  }

  prompt(text) {
    this.lastPrompt = this.add("user", [{ text }]);
    return this;
  }

  /** `during` does what happens while the call runs, and may give more fields for its record. */
  call(name, args, response?, status = "success", during = () => ({})) {
    const reply = this.add("gemini", "", { model: "model" });
    const call = { id: `${name}_${this.records.length}`, name, args };
    this.records.push({ ...reply, toolCalls: [{ ...call, status: "scheduled", timestamp: reply.timestamp }] });
    const fields = during();
    if (!response) return this;
    const result = [{ functionResponse: { id: call.id, name, response } }];
    this.records.push({ ...reply, toolCalls: [{ ...call, ...fields, status, timestamp: this.gemini.now(), result }] });
    if (response.error?.includes("User denied")) this.records.push({ $rewindTo: reply.id });
    else this.add("user", result);
    return this;
  }

  run(command, output = "(empty)") {
    const wrapped = `<untrusted_context>\nOutput: ${output}\nProcess Group PGID: 41\n</untrusted_context>`;
    return this.call("run_shell_command", { command }, { output: wrapped });
  }

  todos(statuses) {
    const todos = Object.entries(statuses).map(([description, status]) => ({ description, status }));
    return this.call("write_todos", { todos }, { output: "Updated." });
  }

  /** With a `shortId`, it is written as 0.38 does, whose calls name no subagent. */
  delegate(prompt, work, { reason = "GOAL", shortId = undefined } = {}) {
    const [tool, args] = shortId
      ? ["generalist", { request: prompt }]
      : ["invoke_agent", { agent_name: "generalist", prompt }];
    const output = `Subagent 'generalist' finished.\nTermination Reason: ${reason}\nResult:\nDone`;
    return this.call(tool, args, { output }, "success", () => {
      const agent = work(new Chat(this.gemini, this, shortId).prompt(prompt));
      return shortId ? {} : { agentId: agent.id };
    });
  }

  rewind() {
    this.records.push({ $rewindTo: this.lastPrompt.id });
    return this;
  }

  /** The last call is kept, and written out again under a new id. */
  compress(goal) {
    const earlier = this.messages();
    const { id, name, args } = earlier.findLast(({ toolCalls }) => toolCalls).toolCalls[0];
    this.add("user", [{ text: `<state_snapshot>\n<overall_goal>${goal}</overall_goal>\n</state_snapshot>` }]);
    this.add("gemini", [{ functionCall: { id, name, args } }]);
    this.records.push({ $patch: { removeIds: earlier.map((message) => message.id) } });
    this.add("info", "");
    return this;
  }

  /** As `--session-file` does. */
  copy() {
    const copy = new Chat(this.gemini);
    copy.add("info", `Imported session from /home/dev/${this.path}`);
    copy.records.push(...this.messages().filter(({ type }) => type !== "info"));
    return copy;
  }

  /** What is left once every change has been applied. */
  messages() {
    let messages = new Map();
    for (const record of this.records) {
      if (record.id) messages.set(record.id, record);
      for (const id of record.$patch?.removeIds ?? []) messages.delete(id);
      if (record.$rewindTo) messages = new Map([...messages].slice(0, [...messages.keys()].indexOf(record.$rewindTo)));
    }
    return [...messages.values()];
  }

  /** The single object of 0.38, which has no context and no messages of results. */
  asObject() {
    const messages = this.messages().filter(({ id, content }) => id !== "context" && !content[0]?.functionResponse);
    return { ...this.records[0], messages };
  }
}

export function releaseStory() {
  const gemini = new Gemini();
  const main = gemini
    .chat()
    .prompt("Release")
    .todos({ Tag: "in_progress", Announce: "pending", Paint: "pending" })
    .delegate("Write notes", (agent) => agent.call("write_file", { file_path: `${CWD}/notes.md` }, { output: "Done" }))
    .prompt("Tag it")
    .run("git tag v1")
    .rewind()
    .prompt("Tag it again")
    .run("git tag v1")
    .compress("Ship v1")
    .todos({ Tag: "completed", Announce: "blocked", Paint: "cancelled" });
  const copy = main.copy().prompt("Announce").run("make announce").todos({ Announce: "completed" });
  return { files: gemini.files, main, copy };
}
