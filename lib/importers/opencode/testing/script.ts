// Writes sessions in the shapes of OpenCode 1.19.
import Database from "better-sqlite3";

export const CWD = "/srv/shop";

let clock = Date.UTC(2026, 0, 1);
let serial = 0;
const now = () => (clock += 1000);
const newId = (prefix) => `${prefix}_${String(++serial).padStart(12, "0")}`;

export class Script {
  constructor(title, fields = {}) {
    const time = { created: now(), updated: clock };
    this.info = {
      id: newId("ses"),
      directory: CWD,
      title: title ?? "New session - 2026-01-01T00:00:00.000Z",
      time,
      ...fields,
    };
    this.messages = [];
    this.events = [];
  }

  add(info, parts) {
    const [id, sessionID] = [newId("msg"), this.info.id];
    parts = parts.map((part) => ({ ...part, id: newId("prt"), sessionID, messageID: id }));
    this.messages.push({ info: { ...info, id, sessionID }, parts });
    this.events.push(["message.updated.1", { info: this.messages.at(-1).info }]);
    for (const part of parts) this.events.push(["message.part.updated.1", { part }]);
    this.info.time.updated = clock;
    return this;
  }

  user(...parts) {
    const undone = this.messages.findIndex(({ info }) => info.id === this.info.revert?.messageID);
    for (const { info } of undone === -1 ? [] : this.messages.splice(undone))
      this.events.push(["message.removed.1", { messageID: info.id }]);
    delete this.info.revert;
    return this.add({ role: "user", time: { created: now() } }, parts);
  }

  prompt(text) {
    return this.user({ type: "text", text });
  }

  reply(text = "Done.", fields = {}) {
    const time = { created: now(), completed: now() };
    return this.add({ role: "assistant", time, finish: "stop", ...fields }, [{ type: "text", text }]);
  }

  /** `state` can be a function, for what happens while the call runs. */
  call(tool, input, state = {}, callID = newId("call")) {
    const [created, start] = [now(), now()];
    state = { status: "completed", input, output: "ok", ...(typeof state === "function" ? state() : state) };
    const part = { type: "tool", tool, callID, state: { ...state, time: { start, end: now() } } };
    const info = { role: "assistant", time: { created, completed: now() }, finish: "tool-calls" };
    return this.add(info, [{ type: "step-start" }, part, { type: "step-finish" }]);
  }

  run(command, output = "(no output)", exit = 0) {
    return this.call("bash", { command }, { output, metadata: { output, exit } });
  }

  todos(statuses) {
    return this.call("todowrite", {
      todos: Object.entries(statuses).map(([content, status]) => ({ content, status })),
    });
  }

  task(description, work, state = {}) {
    let child;
    const input = { description, prompt: `Please: ${description}`, subagent_type: "general" };
    this.call("task", input, () => {
      child = new Script(`${description} (@general subagent)`, { parentID: this.info.id, agent: "general" });
      work(child.prompt(input.prompt));
      return { metadata: { sessionId: child.info.id }, ...state };
    });
    return child;
  }

  compact(summary) {
    return this.user({ type: "compaction", auto: false }).reply(summary, { summary: true });
  }

  /** Hides the last turn, until the next prompt deletes it. */
  undo() {
    this.info.revert = { messageID: this.messages.findLast(({ info }) => info.role === "user").info.id };
    this.info.time.updated = now();
    return this;
  }

  fork() {
    const copy = new Script(`${this.info.title} (fork #1)`);
    for (const { info, parts } of this.messages) copy.add(info, parts);
    return copy;
  }

  exported() {
    return JSON.stringify({ info: this.info, messages: this.messages }, null, 2);
  }
}

export const exportsOf = (...scripts) =>
  Object.fromEntries(scripts.map((script) => [`${script.info.id}.json`, script.exported()]));

const TABLES = `
  CREATE TABLE IF NOT EXISTS session
    (id PRIMARY KEY, project_id, parent_id, directory, title, revert, agent, time_created, time_updated);
  CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, data);
  CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, session_id, data);
  CREATE TABLE IF NOT EXISTS event (aggregate_id, seq, type, data);
  DELETE FROM session; DELETE FROM message; DELETE FROM part; DELETE FROM event;`;

export function openDatabase(path) {
  const database = new Database(path);
  database.pragma("journal_mode = WAL");
  return database;
}

/** Replaces what `database` holds. */
export function save(database, ...scripts) {
  const insert = (table, ...values) =>
    database
      .prepare(`INSERT INTO ${table} VALUES (${values.map(() => "?")})`)
      .run(values.map((value) => value ?? null));
  database.transaction(() => {
    database.exec(TABLES);
    for (const { info, messages, events } of scripts) {
      const { id: session, parentID, directory, title, revert, agent, time } = info;
      insert(
        "session",
        session,
        "p",
        parentID,
        directory,
        title,
        JSON.stringify(revert),
        agent,
        time.created,
        time.updated,
      );
      for (const {
        info: { id, sessionID, ...data },
        parts,
      } of messages) {
        insert("message", id, session, data.time.created, JSON.stringify(data));
        for (const { id, sessionID, messageID, ...part } of parts)
          insert("part", id, messageID, session, JSON.stringify(part));
      }
      events.forEach(([type, data], seq) => insert("event", session, seq, type, JSON.stringify(data)));
    }
  })();
  return database;
}

/** It ends with an undo that no prompt has followed. */
export function shippingStory() {
  const main = new Script("Ship").prompt("Ship the basket");
  main.todos({ Write: "in_progress", Release: "pending" }).call("write", { filePath: `${CWD}/basket.ts` });
  const helper = main.task("Test", (child) => child.run("npm test").reply());
  main.todos({ Write: "completed", Release: "pending" }).reply().compact("The basket is written.");
  main.prompt("Commit").run("git commit -am Basket", "[main 04fc433] Basket\n").reply();
  const fork = main.fork().prompt("Try a tag").run("git tag v1").reply();
  main.prompt("Publish").run("npm publish").reply().undo();
  return { main, helper, fork, all: [main, helper, fork] };
}
