import { groupBy } from "@/lib/contract/lists";
import { compare } from "../weave";
import type { Span } from "./span";

/** One invocation of an agent, or the work in a trace that no agent did. */
export type Run = {
  first: Span;
  /** The run that called it, if it is a subagent's. */
  caller: Run | undefined;
  conversation: string | undefined;
  /** Its GenAI spans, without its subagents'. */
  spans: Span[];
};

/** What a span takes from those above it. `above` is the nearest that is an agent's or a tool's. */
type Place = { run?: Run; conversation?: string; above?: Span };

export const inOrder = (a: Span, b: Span): number => a.start - b.start || compare(a.id, b.id);

/** Sorts one trace's spans into runs, callers first. A span whose parent is missing counts as a root. */
export function runsOf(trace: Span[]): Run[] {
  const runs: Run[] = [];
  const withoutAgent = new Map<string | undefined, Run>();
  const places = new Map<string | undefined, Place>();
  const begin = (first: Span, caller: Run | undefined, conversation: string | undefined): Run => {
    const run = { first, caller, conversation, spans: [] };
    runs.push(run);
    return run;
  };

  for (const span of parentsFirst(trace)) {
    const outer = places.get(span.parent) ?? {};
    const isCall = span.kind === "agent" || span.kind === "tool";
    const isEcho = isCall && isSameCall(span, outer.above);
    const conversation = span.conversation ?? outer.conversation;
    const agent = span.kind === "agent" && !isEcho ? begin(span, outer.run, conversation) : outer.run;
    places.set(span.id, { run: agent, conversation, above: isCall ? span : outer.above });
    if (span.kind === "other") continue;

    const run = agent ?? withoutAgent.get(conversation) ?? begin(span, undefined, conversation);
    if (!agent) withoutAgent.set(conversation, run);
    // Often only the calls to the model name the conversation.
    run.conversation ??= conversation;
    run.spans.push(span.act && (span.onRecord || (isEcho && outer.above?.act)) ? { ...span, act: undefined } : span);
  }
  return runs;
}

/** A client and its server, or two instrumentations, may each make a span of one call. */
function isSameCall(span: Span, above: Span | undefined): boolean {
  if (span.kind !== above?.kind || span.name !== above.name) return false;
  return !span.callId || !above.callId || span.callId === above.callId;
}

function parentsFirst(trace: Span[]): Set<Span> {
  const spans = trace.toSorted(inOrder);
  const ids = new Set<string | undefined>(spans.map(({ id }) => id));
  const childrenOf = groupBy(spans, ({ parent }) => parent ?? "");
  const ordered = new Set<Span>();
  // What the roots do not lead to is in a cycle, which is cut at its oldest span.
  for (const root of spans.filter(({ parent }) => !ids.has(parent)).concat(spans)) {
    const queue = [root];
    for (const span of queue) {
      if (ordered.has(span)) continue;
      ordered.add(span);
      for (const child of childrenOf.get(span.id) ?? []) queue.push(child);
    }
  }
  return ordered;
}
