import { keyOf } from "@/lib/contract/digest";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { subagentSession } from "@/lib/contract/recording/ids";
import type { Notes, Session } from "../format";
import { type Checkpoint, outerNamespace } from "./checkpoint";
import { connectedLabelsOf, gatedActionsIn } from "./connected";
import { type Graph, graphsOf, nodeOf } from "./graphs";
import { byAge, inOrder, linkCopies, type Thread } from "./threads";
import { type Timeline, timelineOf } from "./timeline";

export function sessionsOf(threads: Thread[], notes: Notes): Session[] {
  const timelines = new Map<Thread, Timeline>();
  return linkCopies(threads).flatMap((thread) => {
    const { sessionId, threadId, files, copyOf } = thread;
    const all = [...thread.checkpoints.values()].sort(byAge);
    const isCopied = (checkpoint: Checkpoint): boolean => copyOf !== undefined && byAge(checkpoint, copyOf.last) <= 0;
    const played = playGraphs(thread, all, isCopied, notes);
    const firstChildren = new Map(all.toReversed().map((checkpoint) => [checkpoint.parent, checkpoint]));
    const idOf = (namespace: string): string =>
      namespace ? subagentSession(sessionId, keyOf(namespace).slice(0, 12)) : sessionId;

    return [...played].flatMap(([namespace, { checkpoints, startedFrom, name, timeline }]): Session[] => {
      const { steps, dutiesRecorded } = timeline;
      // A subgraph's first message is usually its parent's.
      const asked = namespace ? undefined : checkpoints.find(({ firstPrompt }) => firstPrompt)?.firstPrompt;
      const lastAt = (namespace ? checkpoints : all).findLast(({ at }) => at)?.at;
      const common = { id: idOf(namespace), transcriptId: threadId, files, steps, dutiesRecorded, asked, lastAt };
      if (!namespace) {
        timelines.set(thread, timeline);
        const session = {
          ...common,
          ...describe(thread, checkpoints, isCopied),
          connectedLabels: connectedLabelsOf(all),
        };
        if (!copyOf) return [session];
        const origin = { type: "fork", session: copyOf.thread.sessionId, inferred: true } as const;
        return [{ ...session, origin, after: timelines.get(copyOf.thread)?.stepsUpTo.get(copyOf.last.id) }];
      }

      const next = startedFrom && firstChildren.get(startedFrom.id);
      const evidence = next ?? checkpoints[0];
      if (evidence && isCopied(evidence)) return [];
      const outer = outerNamespace(namespace);
      return [
        {
          ...common,
          key: keyOf(namespace),
          name: excerpt(name ?? nodeOf(namespace), EXCERPT.name) || undefined,
          origin: { type: "delegate", session: idOf(outer) },
          at: startedFrom?.at ?? checkpoints[0]?.at,
          after: played.get(outer)?.timeline.stepsUpTo.get(startedFrom?.id ?? ""),
          steps: next ? [...steps, { type: "end", reason: "It returned its result.", at: next.at }] : steps,
        },
      ];
    });
  });
}

function describe(
  { threadId, copyOf }: Thread,
  checkpoints: Checkpoint[],
  isCopied: (checkpoint: Checkpoint) => boolean,
): Pick<Session, "name" | "at" | "labels" | "provisional"> {
  const graph = checkpoints.find(({ graph }) => graph)?.graph;
  const title = checkpoints.find(({ firstPrompt }) => firstPrompt)?.firstPrompt ?? `Thread ${threadId}`;
  return {
    name: excerpt(copyOf ? `Copy of ${title}` : title, EXCERPT.name),
    at: (checkpoints.find((checkpoint) => !isCopied(checkpoint)) ?? copyOf?.last)?.at,
    labels: graph ? { graph } : {},
    provisional: checkpoints.length === 0 || undefined,
  };
}

function playGraphs(
  { files }: Thread,
  all: Checkpoint[],
  isCopied: (checkpoint: Checkpoint) => boolean,
  notes: Notes,
): Map<string, Graph & { timeline: Timeline }> {
  const namespaces = new Map<string, string>();
  for (const { answers, namespace } of all)
    for (const { key } of answers) if (!namespaces.has(key)) namespaces.set(key, namespace);
  for (const { finished = [], namespace } of all.toReversed())
    for (const { key } of finished) if (!namespaces.has(key)) namespaces.set(key, namespace);
  const mainTodos = new Set(
    all.flatMap(({ namespace, todos = [] }) => (namespace ? [] : todos.map(({ text }) => text))),
  );

  const gated = gatedActionsIn(all);
  const onRecord = new Set(all.flatMap(({ answers }) => answers.filter(({ action }) => gated.has(action))));
  if (onRecord.size > 0) notes.skip("tool calls that Stemma answered when they were made", onRecord.size);

  const played = new Map<string, Graph & { timeline: Timeline }>();
  for (const [namespace, graph] of graphsOf(all, gated.size > 0)) {
    const checkpoints = inOrder(graph.checkpoints, ({ id }) => {
      const message = `Checkpoint ${id} is its own ancestor. The link to its parent was ignored.`;
      notes.warn({ file: files[0] ?? id, line: null, message });
    });
    const outerTodos = namespace ? mainTodos : new Set<string>();
    const timeline = timelineOf(checkpoints, {
      isCopied,
      namespaceOf: (key) => namespaces.get(key),
      outerTodos,
      gated,
    });
    if (timeline.waiting > 0) notes.skip("tool calls that have yet to run", timeline.waiting);
    played.set(namespace, { ...graph, checkpoints, timeline });
  }
  return played;
}
