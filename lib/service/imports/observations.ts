import { setImmediate as nextTurn } from "node:timers/promises";
import { type Caller, requireRole, type StaffCaller } from "@/lib/contract/caller";
import type { Context } from "@/lib/contract/context";
import type { Decided } from "@/lib/contract/events/catalogue";
import { unique } from "@/lib/contract/lists";
import { recordEffect } from "@/lib/contract/recording/effects";
import { marks } from "@/lib/contract/recording/marks";
import type { BatchAnswer, Observation } from "@/lib/contract/recording/observations";
import { rowsReadBy, type Work, workFor } from "@/lib/contract/recording/stages";
import { addUp, nothingAdded, tally } from "@/lib/contract/recording/tally";
import { isRefusal } from "@/lib/contract/refusal";
import { spentReviews } from "@/lib/contract/reviews/observed-fork";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { startProjectsOf } from "../projects/start";
import { write } from "../write";
import { linkLineages } from "./links";
import { type Connected, route } from "./routing";

/** How long a batch may hold the server's one thread before other requests get a turn. */
const TURN_MS = 15;

/** Records what is new in a batch, in one transaction for each lineage. Sending a batch again adds nothing. */
export async function recordObservations(sender: StaffCaller, batch: Observation[]): Promise<BatchAnswer> {
  requireRole(sender, "operator", "import");
  const importer: Caller = {
    ...sender,
    actor: { kind: "importer", id: sender.actor.id, name: `Import by ${sender.actor.name}` },
  };
  const { imported, connected, copies, warnings } = await route(batch);
  const answers: BatchAnswer[] = [];
  for (const [lineageId, observations] of imported) {
    answers.push(
      await write(importer, lineageId, { starting: true }, (ledger, context) =>
        recordImported(ledger, context, observations),
      ),
    );
    await nextTurn();
  }
  await startProjectsOf(importer, [...imported.keys()]);
  await linkLineages(importer, batch, copies);
  for (const agent of connected) {
    answers.push(
      await write(importer, agent.lineageId, {}, (ledger, context) => recordCommits(ledger, context, agent)),
    );
  }
  return {
    sessions: answers.flatMap(({ sessions }) => sessions),
    added: answers.map(({ added }) => added).reduce(addUp, nothingAdded()),
    warnings: warnings.concat(answers.flatMap((answer) => answer.warnings)),
  };
}

async function recordImported(ledger: Ledger, context: Context, observations: Observation[]): Promise<BatchAnswer> {
  const { lineageId } = ledger;
  await ledger.preload(observations.flatMap((seen) => rowsReadBy(seen, Boolean(ledger.lineage?.fleetId))));
  const outcome = await perform(ledger, context, workFor(observations, ledger.lineage?.observed === false));
  const sessions = await ledger.ask((facts) =>
    unique(observations.map(({ session }) => session)).flatMap((session) => {
      const incarnationId = facts.get("mark", marks.session(session))?.incarnationId;
      return incarnationId ? [{ session, lineageId, incarnationId }] : [];
    }),
  );
  return { sessions, ...outcome };
}

async function recordCommits(ledger: Ledger, context: Context, { commits, ...agent }: Connected): Promise<BatchAnswer> {
  const work = commits.map((commit): Work => ({
    session: commit.session,
    at: commit.at,
    stages: [(scene) => recordEffect(commit, scene.facts.need("incarnation", agent.incarnationId), scene)],
  }));
  return { sessions: [agent], ...(await perform(ledger, context, work)) };
}

async function perform(ledger: Ledger, { caller, now }: Context, work: Work[]): Promise<Omit<BatchAnswer, "sessions">> {
  const added = nothingAdded();
  const warnings: BatchAnswer["warnings"] = [];
  const sessionKeys = new Map(
    unique(work.map(({ session }) => session)).map((session) => [session, marks.session(session)]),
  );
  // A review has waited since it was opened, however old the history that it is about.
  const dated = (event: Decided): Decided => (event.type === "review.opened" ? { ...event, occurredAt: now } : event);
  let turnEnds = performance.now() + TURN_MS;

  for (const { session, at = now, stages } of work) {
    const sessionKey = sessionKeys.get(session) ?? session;
    try {
      for (const stage of stages) {
        // Ids follow from the place in the log, so the same history gives the same ones.
        const context = { caller, now: at, nonce: `${ledger.lineageId} ${ledger.seq}` };
        const events = await ledger.ask((facts) => stage({ facts, context, sessionKey }));
        if (events.length > 0) await ledger.append(events.map(dated), at);
        tally(added, events);
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
      warnings.push({ session, message: `A step of session ${session} was not recorded. ${error.message}` });
    }
    if (performance.now() < turnEnds) continue;
    await nextTurn();
    turnEnds = performance.now() + TURN_MS;
  }
  if (ledger.lineage) await ledger.append(await ledger.ask(spentReviews), now);
  return { added, warnings };
}
