import { subagentSession } from "@/lib/contract/recording/ids";
import type { Thread } from "../sessions/threads";
import { compare } from "../weave";
import type { Entry, Header } from "./session-file";

/** A run of entries, each the first child of the one before. */
type Line = { last: Node | undefined; lastReply: number };

type Node = {
  entry: Entry;
  parent: Node | undefined;
  line: Line;
  startsLine: boolean;
  /** The key of the latest moment on the way here. */
  moment?: string;
  /** The index of the latest reply on the way here, or -1. */
  lastReply: number;
  walk?: Walk;
};

/** A thread that is being gathered, and where it stands. */
type Walk = { thread: Thread; tip: Node | undefined };

/**
 * A file's tree as threads, its own first. A second child is a rewind, unless the line that it leaves gets another
 * reply later: then both are alive, as with two terminals, and it is a fork.
 */
export function threadsIn(entries: Map<string, Entry>, { id, at, cwd }: Header, path: string): Thread[] {
  const main: Walk = { thread: { id, at, cwd, files: [path], moments: [] }, tip: undefined };
  const threads = [main.thread];
  for (const [index, node] of nodesOf(entries).entries()) {
    const { entry, parent } = node;
    let walk = parent?.walk ?? main;
    node.moment = parent?.moment;
    if (node.startsLine && walk.tip && walk.tip.line.lastReply > index) {
      const thread: Thread = {
        id: subagentSession(id, entry.id),
        transcriptId: id,
        at: entry.at,
        cwd,
        files: [path],
        moments: [],
        origin: { type: "fork", session: walk.thread.id, inferred: true },
        grewFrom: node.moment,
      };
      threads.push(thread);
      walk = { thread, tip: undefined };
    } else if (node.startsLine && walk.tip && walk.tip.lastReply !== (parent?.lastReply ?? -1)) {
      const key = `rewind:${entry.key}`.slice(0, 200);
      const ref = entry.leftBranch ? "with a summary of the branch that it left" : undefined;
      walk.thread.moments.push({ kind: "rewind", key, at: entry.at, backTo: node.moment, ref });
      node.moment = key;
    }
    const { thread } = walk;
    node.walk = walk;
    // A label or a name can be added to a line that was left.
    if (node.startsLine || walk.tip === parent) walk.tip = node;
    if (entry.moment) {
      thread.moments.push(entry.moment);
      node.moment = entry.moment.key;
    }
    // A copy holds its original's name.
    if (entry.name !== undefined && compare(entry.at, at) >= 0) main.thread.name = entry.name || undefined;
    if (compare(entry.at, thread.lastAt) > 0) thread.lastAt = entry.at;
    thread.at ??= entry.at;
  }
  return threads;
}

/** Parents come first. An entry whose parent is lost, or is its own descendant, follows the one before it. */
function nodesOf(entries: Map<string, Entry>): Node[] {
  const nodes = new Map<string | null | undefined, Node>();
  let previous: Node | undefined;
  for (const entry of inOrder(entries)) {
    const parent = entry.parent === null ? undefined : (nodes.get(entry.parent) ?? previous);
    const startsLine = !parent || parent.line.last !== parent;
    const line: Line = startsLine ? { last: undefined, lastReply: parent?.lastReply ?? -1 } : parent.line;
    if (entry.moment?.kind === "reply") line.lastReply = nodes.size;
    previous = line.last = { entry, parent, line, startsLine, lastReply: line.lastReply };
    nodes.set(entry.id, previous);
  }
  return [...nodes.values()];
}

/** Pi only appends, so the file's order is right unless something has shuffled it. */
function inOrder(entries: Map<string, Entry>): Entry[] {
  const seen = new Set<string>();
  const all = [...entries.values()];
  const isShuffled = all.some(({ id, parent }) => {
    seen.add(id);
    return parent && !seen.has(parent) && entries.has(parent);
  });
  return isShuffled ? all.sort((a, b) => compare(a.at, b.at)) : all;
}
