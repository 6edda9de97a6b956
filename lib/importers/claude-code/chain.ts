import { nameFrom } from "../texts";
import type { Call } from "./calls";
import type { Entry } from "./entries";

/** What is kept of a conversation once its file has been read. */
export type Moment = {
  identity: string;
  at: string | undefined;
  /** What was asked here. A slash command is a request only if a reply follows, so the reply has it. */
  request?: string;
} & (
  | { kind: "prompt" }
  | { kind: "reply"; calls: Call[] | undefined }
  | { kind: "compaction"; summary: string | undefined; inferred: boolean }
  /** `backTo` is how many moments there had been at the point that it returned to. */
  | { kind: "rewind"; backTo: number; ref: string | undefined; inferred: boolean }
);

/**
 * Puts entries in the order of time, with each after its parent, whatever their order in the file.
 * A cycle is cut, at the link that closes it.
 */
export function inOrder(entries: Map<string, Entry>, onCycle: (entry: Entry) => void): Entry[] {
  const times = new Map<Entry, string>();
  let latest = "";
  for (const start of entries.values()) {
    const path = new Set<Entry>();
    let entry: Entry | undefined = start;
    while (entry && !times.has(entry) && !path.has(entry)) {
      path.add(entry);
      entry = entries.get(entry.parent ?? "");
    }
    const climbed = [...path];
    if (entry && path.has(entry)) {
      // A compaction's logical parent can be its own descendant. That is no damage, and the place to cut.
      const cut = climbed.slice(climbed.indexOf(entry)).find(({ kind }) => kind === "compaction") ?? entry;
      if (cut.kind !== "compaction") onCycle(cut);
      cut.parent = null;
      climbed.length = climbed.indexOf(cut) + 1;
    }
    for (const next of climbed.reverse()) {
      const parent = entries.get(next.parent ?? "");
      const parentTime = (parent && times.get(parent)) ?? "";
      latest = next.at ?? (parentTime || latest);
      times.set(next, latest > parentTime ? latest : parentTime);
    }
  }
  return [...times].sort(([, a], [, b]) => (a < b ? -1 : a > b ? 1 : 0)).map(([entry]) => entry);
}

/** Reduces one conversation's entries, in order, to its moments. */
export function momentsOf(entries: Entry[]): Moment[] {
  const answered = new Set<string | null>();
  for (const { kind, uuid, parent } of entries.toReversed()) {
    if (kind === "reply" || answered.has(uuid)) answered.add(parent);
  }

  const moments: Moment[] = [];
  const momentsUpTo = new Map<string | null, number>();
  /** For an aside, the nearest ancestor that is not one. */
  const above = new Map<string | null, string | null>();
  const lastPromptUnder = new Map<string | null, Entry>();
  let command: string | undefined;
  let hasReplied = false;
  for (const entry of entries) {
    const { identity, at, words: request } = entry;
    const parent = above.has(entry.parent) ? (above.get(entry.parent) ?? null) : entry.parent;
    if (entry.kind === "aside") {
      above.set(entry.uuid, parent);
    } else if (entry.kind === "filler") {
      command = entry.ranLocally ? undefined : (request ?? command);
    } else if (entry.kind === "reply") {
      moments.push({ kind: "reply", identity, at, calls: entry.calls, request: command });
      hasReplied = true;
    } else if (entry.plan && hasReplied) {
      // The context was cleared and the plan carried over, without a new session.
      moments.push({ kind: "compaction", identity, at, summary: entry.plan.summary || undefined, inferred: false });
      lastPromptUnder.set(parent, entry);
    } else if (entry.kind === "compaction") {
      moments.push({ kind: "compaction", identity, at, summary: undefined, inferred: !momentsUpTo.has(entry.parent) });
    } else if (entry.kind === "summary") {
      const last = moments.at(-1);
      if (last?.kind === "compaction") last.summary = entry.words || undefined;
    } else if (entry.kind === "prompt") {
      const rival = lastPromptUnder.get(parent);
      lastPromptUnder.set(parent, entry);
      if (rival && rival.at !== at && answered.has(rival.uuid)) {
        const backTo = momentsUpTo.get(parent) ?? (momentsUpTo.get(rival.uuid) ?? 1) - 1;
        const ref = rival.words ? `before “${nameFrom(rival.words)}”` : undefined;
        moments.push({ kind: "rewind", identity, at, request, backTo, ref, inferred: !momentsUpTo.has(parent) });
      } else {
        moments.push({ kind: "prompt", identity, at, request });
      }
    }
    if (entry.kind !== "aside" && entry.kind !== "filler") command = undefined;
    momentsUpTo.set(entry.uuid, moments.length);
  }
  return moments;
}

/** The first request; failing that, what a compaction says was wanted. */
export function askedIn(moments: Moment[]): string | undefined {
  return (
    moments.find(({ request }) => request)?.request ?? moments.find((moment) => moment.kind === "compaction")?.summary
  );
}
