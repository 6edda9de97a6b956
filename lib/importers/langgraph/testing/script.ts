let serial = 0;
const uuid = () => `1f300000-0000-6000-8000-${String(++serial).padStart(12, "0")}`;

export const human = (content) => ({ type: "human", id: uuid(), content });
export const calls = (id, name, args) => ({ type: "ai", id: uuid(), content: "", tool_calls: [{ id, name, args }] });
export const answers = (id, content, more = {}) => ({ type: "tool", id: uuid(), tool_call_id: id, content, ...more });

/** A thread's checkpoints, oldest first. Each step adds to the state of the one before, or of `from`. */
export class Thread {
  constructor(
    readonly id,
    readonly checkpoints = [],
  ) {}

  step({ from = this.checkpoints.findLast(({ ns }) => !ns), add = [], todos = from?.todos, ns = "", ...more } = {}) {
    const id = uuid();
    const at = new Date(Date.UTC(2027, 0, 4, 9) + serial * 1000).toISOString();
    const link = from?.ns === ns ? { parent: from.id } : { outer: from && { [from.ns]: from.id } };
    const checkpoint = { id, at, ns, ...link, messages: [...(from?.messages ?? []), ...add], todos, ...more };
    this.checkpoints.push(checkpoint);
    return checkpoint;
  }

  copy(id) {
    return new Thread(id, [...this.checkpoints]);
  }

  /** Newest first, as people save it. Only a checkpointer lists the checkpoints of subgraphs. */
  saved(shape = "server") {
    return this.checkpoints
      .filter(({ ns }) => !ns || shape.includes("checkpointer"))
      .map((checkpoint) => SHAPES[shape](this.view(checkpoint)))
      .reverse();
  }

  /** As a checkpointer lists a delta channel. With `snapshot`, every second write makes one. */
  deltas(snapshot) {
    const listed = this.checkpoints.map((checkpoint) => {
      const { id, messages, parent } = checkpoint;
      const saved = SHAPES.checkpointer(this.view(checkpoint));
      const { messages: all, todos } = saved.checkpoint.channel_values;
      const next = this.checkpoints.find((child) => child.parent === id && child.messages.length > messages.length);
      const updates = snapshot ? messages.length % 2 : messages.length;
      const isWhole = (snapshot && updates === 0) || (!parent && messages.length > 0);
      saved.checkpoint.channel_values = { todos, messages: isWhole ? (snapshot?.(all) ?? all) : undefined };
      if (!isWhole) saved.metadata.counters_since_delta_snapshot = { messages: [updates, 0] };
      return { ...saved, pendingWrites: next ? [["task", "messages", next.messages.slice(messages.length)]] : [] };
    });
    return listed.reverse();
  }

  private view({ id, parent, ns, at, outer, messages, todos, runs, tasks = [], error = null }) {
    const address = (checkpoint_id, checkpoint_ns = ns) => ({ thread_id: this.id, checkpoint_ns, checkpoint_id });
    const items = todos && Object.entries(todos).map(([content, status]) => ({ content, status }));
    return {
      here: address(id),
      parent: parent ? address(parent) : null,
      inner: runs ? address(undefined, runs) : null,
      values: { messages, todos: items },
      metadata: { source: "loop", parents: outer ?? {} },
      at,
      error,
      tasks,
    };
  }
}

const config = (configurable) => configurable && { configurable };
const CLASSES = { human: "HumanMessage", ai: "AIMessage", tool: "ToolMessage" };
const wrapped = ({ messages, todos }) => ({
  messages: messages.map(({ type, ...kwargs }) => ({
    lc: 1,
    id: ["langchain_core", "messages", CLASSES[type]],
    kwargs,
  })),
  todos,
});

export const SHAPES = {
  server: ({ here, parent, inner, values, metadata, at, error, tasks }) => ({
    values,
    metadata,
    tasks: [{ checkpoint: inner, error }, ...tasks],
    created_at: at,
    checkpoint: here,
    parent_checkpoint: parent,
  }),
  getStateHistory: ({ here, parent, inner, values, metadata, at, error }) => ({
    values: wrapped(values),
    metadata,
    tasks: [{ state: config(inner), error }],
    createdAt: at,
    config: config(here),
    parentConfig: config(parent),
  }),
  checkpointer: ({ here, parent, values, metadata, at, tasks }) => ({
    config: config(here),
    checkpoint: {
      ts: at,
      channel_values: { ...wrapped(values), __pregel_tasks: tasks.map(({ name }) => ({ node: name })) },
    },
    metadata,
    parentConfig: config(parent),
  }),
  "Python objects": ({ here, parent, inner, values, metadata, at, error }) => ({
    values: { ...values, messages: values.messages.map((data) => ({ type: data.type, data })) },
    metadata,
    tasks: [{ state: config(inner), error }],
    created_at: at.replace("Z", "000+00:00"),
    config: config(here),
    parent_config: config(parent),
  }),
  "Python tuples": ({ here, parent, inner, values, metadata, at, error }) => {
    const task = ["task", "node", [], error, [], config(inner), null];
    return [values, [], config(here), metadata, at, config(parent), [task], []];
  },
  "Python checkpointer tuples": ({ here, parent, values, metadata, at }) => {
    return [config(here), { ts: at, channel_values: values }, metadata, config(parent), []];
  },
};

/** A booking that a subgraph confirms, and that a replay makes again. */
export function bookingStory(id = "trip-1") {
  const thread = new Thread(id);
  thread.step();
  thread.step({ add: [human("Book a room")] });
  const asked = thread.step({ add: [calls("c1", "book_room", { nights: 2 })], todos: { Book: "pending" } });
  const booked = thread.step({ add: [answers("c1", "booking 1")], runs: "confirm:1" });
  thread.step({ from: booked, ns: "confirm:1" });
  thread.step();
  thread.step({ from: asked });
  thread.step({ add: [answers("c1", "booking 2")], todos: { Book: "completed" } });
  return thread;
}
