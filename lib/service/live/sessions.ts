// A coding agent's session while it runs. Each function is one request of one hook.
import type { StaffCaller } from "@/lib/contract/caller";
import { decideCall } from "@/lib/contract/live/calls";
import { grantWhereNone, joinOwnProject } from "@/lib/contract/live/enforcement";
import { recordResult } from "@/lib/contract/live/results";
import { followIdentity, tellSession } from "@/lib/contract/live/start";
import { marks } from "@/lib/contract/recording/marks";
import type { Scene } from "@/lib/contract/recording/scene";
import type { RecordingStep } from "@/lib/contract/recording/stages";
import { goOn } from "@/lib/contract/recording/successions";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import type { CallResult, SessionStart, StartedSession, ToolCall } from "@/lib/contract/schema/live-sessions";
import { database } from "@/lib/store/database";
import { placesOfMarks } from "@/lib/store/imports/directory";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { recordObservations } from "../imports/observations";
import { noteRefusal } from "../refusals";
import { record, write } from "../write";

type Writing = {
  ledger: Ledger;
  now: string;
  ask<T>(question: (scene: Scene) => T): Promise<T>;
  take(step: RecordingStep): Promise<void>;
};

const notStarted = (session: string): Refusal =>
  new Refusal("not-found", `Session '${session}' has not been started here. Send POST /sessions first.`);

async function lineageOf(session: string): Promise<string> {
  const key = marks.session(session);
  const place = (await placesOfMarks(await database(), [key])).get(key);
  if (!place) throw notStarted(session);
  return place.lineageId;
}

function writeSession<T>(
  caller: StaffCaller,
  { lineageId, session }: { lineageId: string; session: string },
  work: (writing: Writing) => Promise<T>,
): Promise<T> {
  const sessionKey = marks.session(session);
  return write(caller, lineageId, {}, (ledger, context) => {
    const ask: Writing["ask"] = (question) => ledger.ask((facts) => question({ facts, context, sessionKey }));
    return work({ ledger, now: context.now, ask, take: async (step) => record(ledger, await ask(step), context) });
  });
}

export async function startSession(caller: StaffCaller, start: SessionStart): Promise<StartedSession> {
  const { observations, onlyIfKnown, identity, enforce, preamble: wanted } = start;
  if (onlyIfKnown) await lineageOf(onlyIfKnown);
  const recorded = await recordObservations(caller, observations);
  const warnings = recorded.warnings.map(({ message }) => message);
  const own = recorded.sessions.find(({ session }) => session === observations.at(-1)?.session);
  if (!own) throw new Refusal("invalid-request", warnings[0] ?? "observations: the last one's session was left out.");

  return writeSession(caller, own, async ({ ask, take }) => {
    const answer = { incarnationId: own.incarnationId, preamble: null, warnings: [...warnings] };
    if (enforce) for (const step of [joinOwnProject, grantWhereNone]) await take(step);
    if (identity) {
      await take((scene) => followIdentity(identity, scene)).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        answer.warnings.push(`Stemma did not take up the identity file. ${error.message}`);
      });
    }
    if (!wanted) return answer;
    const { preamble, events } = await ask((scene) => tellSession(wanted, scene));
    await take(() => events);
    return { ...answer, preamble };
  });
}

function stops({ code, extensions }: Refusal, { provisional }: ToolCall): boolean {
  const { elsewhere } = (extensions.effect ?? {}) as { elsewhere?: true };
  const isLookedInto = provisional && code === "effect-unconfirmed" && !elsewhere;
  return code !== "approval-required" && !isLookedInto;
}

/** Throws the refusal, once what goes with it is committed. */
export async function beginCall(caller: StaffCaller, session: string, call: ToolCall): Promise<void> {
  const lineageId = await lineageOf(session);
  const refusal = await writeSession(caller, { lineageId, session }, async ({ ledger, now, ask, take }) => {
    if (!ledger.lineage?.fleetId) throw notStarted(session);
    for (const step of [goOn, grantWhereNone]) await take(step);
    const { incarnationId, events, refusal, refused } = await ask((scene) => decideCall(call, scene));
    await take(() => events);
    if (refusal && refused && stops(refusal, call))
      await noteRefusal(ledger, { incarnationId, code: refusal.code, at: now }, refused);
    return refusal;
  });
  if (refusal) throw refusal;
}

export async function endCall(caller: StaffCaller, session: string, callId: string, result: CallResult): Promise<void> {
  const lineageId = await lineageOf(session);
  await writeSession(caller, { lineageId, session }, ({ take }) =>
    take((scene) => recordResult(callId, result, scene)),
  );
}
