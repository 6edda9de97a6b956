import { keyOf } from "@/lib/contract/digest";
import { first, only, unique } from "@/lib/contract/lists";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId, subagentSession } from "@/lib/contract/recording/ids";
import { MAX_BRANCHES } from "@/lib/contract/recording/observations";
import type { Notes, Session } from "../format";
import { SessionLog } from "../session-log";
import { isUuid } from "../sessions/session-id";
import { inOrder, type Run, runsOf } from "./runs";
import { keyOfSpan, type Span } from "./span";

type Draft = { id: string; conversation: string | undefined; caller: string | undefined; runs: Run[] };

/** A shorter id, such as "42", may stand for something else in another service. */
const UNIQUE_LENGTH = 16;

/** It depends on no other span, so it is the same however many of them have arrived. */
export const subagentIdOf = ({ traceId, id }: Span): string => subagentSession(traceId, id);

/** A session for each conversation, whatever traces it spans, and one for each call of a subagent. */
export function sessionsOf(traces: Span[][], notes: Pick<Notes, "skip">): Session[] {
  const drafts = new Map<string, Draft>();
  for (const trace of traces) {
    const runs = runsOf(trace);
    const ofTrace = only(unique(runs.flatMap((run) => (!isSubagent(run) && run.conversation) || [])));
    const ids = new Map<Run | undefined, string>();
    for (const run of runs) {
      const conversation = run.conversation ?? ofTrace;
      if (!conversation && run.first.kind !== "agent" && !run.spans.some(({ act }) => act)) {
        notes.skip("GenAI spans with no agent, conversation or act", run.spans.length);
        continue;
      }
      const id = isSubagent(run) ? subagentIdOf(run.first) : mainIdOf(run.first, conversation);
      ids.set(run, id);
      if (!drafts.get(id)?.runs.push(run))
        drafts.set(id, { id, conversation, caller: ids.get(run.caller), runs: [run] });
    }
  }
  return Array.from(drafts.values(), sessionOf);
}

const isSubagent = ({ caller, first }: Run): boolean => Boolean(caller ?? (first.kind === "agent" && first.onRecord));

function mainIdOf({ traceId, resource }: Span, conversation: string | undefined): string {
  if (!conversation) return `trace-${traceId}`;
  if (isUuid(conversation)) return conversation;
  return `otel-${keyOf(conversation, conversation.length < UNIQUE_LENGTH ? (resource.service ?? "") : "")}`;
}

const isoTime = (milliseconds: number): string | undefined =>
  milliseconds ? new Date(milliseconds).toISOString() : undefined;

function sessionOf({ id, conversation, caller, runs }: Draft): Session {
  const spans = runs.flatMap((run) => run.spans).sort(inOrder);
  const agent = runs
    .map((run) => run.first)
    .sort(inOrder)
    .find(({ kind }) => kind === "agent");
  const { resource, traceId } = agent ?? first(spans);
  const { service, cwd, repository } = resource;
  const asked = spans.find((span) => span.asked)?.asked;

  const log = new SessionLog();
  for (const span of spans) {
    const outcome = span.error ? "failed" : "succeeded";
    if (span.act) log.effect({ ...span.act, key: keyOfSpan(span), at: isoTime(span.start), outcome });
  }
  const session: Session = {
    id,
    files: unique(spans.map((span) => span.resource.file)).sort(),
    at: isoTime(spans.find(({ start }) => start)?.start ?? 0),
    lastAt: isoTime(spans.reduce((latest, { end }) => Math.max(latest, end), 0)),
    asked,
    cwd,
    repository,
    branches: unique(spans.flatMap((span) => span.resource.branch ?? [])).slice(0, MAX_BRANCHES),
    steps: log.steps,
  };

  if (caller && agent) {
    log.end(agent.error ?? "It returned.", isoTime(agent.end), !agent.error);
    const name = agent.name ?? (asked && excerpt(asked, EXCERPT.name));
    return { ...session, name, origin: { type: "delegate", session: caller } };
  }
  const shownId = (conversation && excerpt(conversation, 200)) || traceId;
  const labels = Object.entries({ service, agent: agent?.name, cwd: cwd && excerpt(cwd) });
  return {
    ...session,
    transcriptId: safeId(shownId),
    name: excerpt(asked ?? `${agent?.name ?? service ?? "Conversation"} · ${shownId}`, EXCERPT.name),
    labels: Object.fromEntries(labels.flatMap(([key, value]) => (value ? [[key, value]] : []))),
  };
}
