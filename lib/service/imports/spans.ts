// Spans that an exporter sends. Each waits here, in memory, until those above it have arrived.
import { requireRole, type StaffCaller } from "@/lib/contract/caller";
import { groupBy, unique } from "@/lib/contract/lists";
import { marks } from "@/lib/contract/recording/marks";
import { batchSchema } from "@/lib/contract/recording/observations";
import { batchesOf } from "@/lib/importers/batches";
import type { Notes, Session } from "@/lib/importers/format";
import { openTelemetry } from "@/lib/importers/opentelemetry/format";
import { NO_IDS, readRequest } from "@/lib/importers/opentelemetry/request";
import { sessionsOf, subagentIdOf } from "@/lib/importers/opentelemetry/sessions";
import { keyOfSpan, type Span } from "@/lib/importers/opentelemetry/span";
import { Trace, WAIT_MS } from "@/lib/importers/opentelemetry/trace";
import { weave } from "@/lib/importers/weave";
import { log } from "@/lib/log";
import { startPolling } from "@/lib/polling";
import { transaction } from "@/lib/store/database";
import { knownEffects, placesOfMarks } from "@/lib/store/imports/directory";
import { recordObservations } from "./observations";

export const MAX_HELD_SPANS = 100_000;

export type SpansAnswer = { rejected: number; skipped: number; warnings: string[] };

/** `recorded` is how many of its spans were ready when it was last recorded. */
type Held = { id: string; trace: Trace; sender: StaffCaller; heardAt: number; recorded: number };

/** By trace id, the longest silent first. */
const held = new Map<string, Held>();
let heldSpans = 0;
let lastTurn: Promise<unknown> = Promise.resolve();

/** Two batches of one trace must not both find that a call is new. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = lastTurn.then(work);
  lastTurn = result.catch(() => undefined);
  return result;
}

/** Takes an OTLP export request, in the shape of its JSON, and records what can now be placed. */
export async function receiveSpans(sender: StaffCaller, request: unknown): Promise<SpansAnswer> {
  requireRole(sender, "operator", "import");
  const { spans, rejected } = readRequest(request, "request");
  const warnings = await inTurn(async () => {
    await release(toMakeRoomFor(spans.length));
    const heard = Array.from(
      groupBy(spans, ({ traceId }) => traceId),
      ([id, arrived]) => hold(id, arrived, sender),
    );
    return record(heard, ({ rooted }) => rooted);
  });
  const skipped = spans.filter(({ kind }) => kind === "other").length;
  return { rejected, skipped, warnings: rejected > 0 ? [NO_IDS, ...warnings] : warnings };
}

/** Records what still waits in the traces that have been silent for long enough by `now`, and forgets them. */
export function releaseSilentTraces(now: number = Date.now()): Promise<void> {
  return inTurn(() => {
    const silent: Held[] = [];
    for (const entry of held.values()) {
      if (entry.heardAt + WAIT_MS > now) break;
      silent.push(entry);
    }
    return release(silent);
  });
}

/** The function that it returns stops it, and records all that still waits. */
export function startSpanWatch(): () => Promise<void> {
  const failure = "Cannot record the spans that wait for their parents";
  const stop = startPolling(() => releaseSilentTraces().then(() => false), failure);
  return () =>
    stop()
      .then(() => releaseSilentTraces(Infinity))
      .catch((error: unknown) => log.error({ err: error }, failure));
}

function hold(id: string, spans: Span[], sender: StaffCaller): Held {
  const { trace, recorded } = held.get(id) ?? { trace: new Trace(), recorded: 0 };
  heldSpans -= trace.size;
  for (const span of spans) trace.add(span);
  heldSpans += trace.size;
  const entry = { id, trace, sender, heardAt: Date.now(), recorded };
  held.delete(id);
  held.set(id, entry);
  return entry;
}

/** Traces in which nothing waits go first. */
function toMakeRoomFor(count: number): Held[] {
  let excess = heldSpans + count - MAX_HELD_SPANS;
  const chosen: Held[] = [];
  for (const waits of [false, true]) {
    for (const entry of held.values()) {
      if (excess <= 0) return chosen;
      if (entry.recorded < entry.trace.size !== waits) continue;
      chosen.push(entry);
      excess -= entry.trace.size;
    }
  }
  return chosen;
}

async function release(entries: Held[]): Promise<void> {
  for (const warning of await record(entries, (trace) => trace.all())) log.warn(warning);
  for (const { id, trace } of entries) {
    held.delete(id);
    heldSpans -= trace.size;
  }
}

/** Answers with warnings. If it throws, the traces are as they were, and can be recorded again. */
async function record(entries: Held[], readyIn: (trace: Trace) => Span[]): Promise<string[]> {
  const warnings: string[] = [];
  const notes: Notes = { warn: ({ message }) => warnings.push(message), skip: () => undefined };
  const due = entries.filter(({ trace, recorded }) => readyIn(trace).length > recorded);
  for (const group of groupBy(due, ({ sender }) => sender.actor.id).values()) {
    const traces = await markingRecorded(group.map(({ trace }) => readyIn(trace)));
    const sessions = await keepingNames(sessionsOf(traces, notes));
    for (const batch of batchesOf(weave(openTelemetry.name, sessions, notes))) {
      const { observations } = batchSchema.parse({ observations: batch });
      const answer = await recordObservations(group[0].sender, observations);
      warnings.push(...answer.warnings.map(({ message }) => message));
    }
    for (const entry of group) entry.recorded = readyIn(entry.trace).length;
  }
  return unique(warnings);
}

/**
 * A lineage knows only its own keys. A span that is sent again, with more or fewer of its ancestors than before, could
 * land in another, so the whole store is asked.
 */
async function markingRecorded(traces: Span[][]): Promise<Span[][]> {
  const spans = traces.flat();
  const acts = await actsOnRecord(spans.filter(({ act }) => act).map(keyOfSpan));
  const subagents = await sessionsOnRecord(spans.filter(({ kind }) => kind === "agent").map(subagentIdOf));
  return traces.map((trace) =>
    trace.map((span) => {
      if (span.kind === "agent") return { ...span, onRecord: subagents.has(subagentIdOf(span)) };
      return span.act ? { ...span, onRecord: acts.has(keyOfSpan(span)) } : span;
    }),
  );
}

/** A later turn of a conversation has another first request, which must not rename it. */
async function keepingNames(sessions: Session[]): Promise<Session[]> {
  const known = await sessionsOnRecord(sessions.map(({ id }) => id));
  return sessions.map((session) =>
    known.has(session.id) ? { ...session, name: undefined, asked: undefined } : session,
  );
}

async function sessionsOnRecord(ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const places = await transaction((tx) => placesOfMarks(tx, ids.map(marks.session)), { readOnly: true });
  return new Set(ids.filter((id) => places.has(marks.session(id))));
}

async function actsOnRecord(keys: string[]): Promise<Set<string>> {
  return keys.length === 0 ? new Set() : transaction((tx) => knownEffects(tx, keys), { readOnly: true });
}
