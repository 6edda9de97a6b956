import type { Session } from "../format";
import { compare } from "../weave";
import type { Conversation } from "./conversations";

/** A subagent, and what a task may call it. */
export type Worker = { session: Session; names: (string | undefined)[] };

/** Gives each task to the subagent that its owner names: one that is at work then, or else the next to start. */
export function claimTasks(conversations: Conversation[], workers: Worker[]): void {
  const named = new Map<string, Session[]>();
  for (const { session, names } of workers.toSorted((a, b) => compare(a.session.at, b.session.at))) {
    const addresses = names.flatMap((name) => (name ? `${session.transcriptId} ${name}` : []));
    for (const name of new Set(addresses)) if (!named.get(name)?.push(session)) named.set(name, [session]);
  }

  const assignments = conversations.flatMap(({ thread, timeline }) =>
    // A teammate's full name is name@team.
    timeline.assignments.map((one) => ({ ...one, owner: `${thread.sessionId} ${one.owner.replace(/(?<=.)@.*/, "")}` })),
  );
  const claimed = new Set<Session>();
  const endOf = new Map(workers.map(({ session }) => [session, session.steps.find(({ type }) => type === "end")]));
  const reassignedAt = new Map<string, string | undefined>();
  for (const { key, owner, at } of assignments.toSorted((a, b) => compare(a.at, b.at)).reverse()) {
    const until = reassignedAt.get(key);
    reassignedAt.set(key, at);
    const session = named.get(owner)?.find((one) => compare(endOf.get(one)?.at ?? at, at) >= 0);
    if (!session || (until && compare(session.at, until) > 0)) continue;
    session.steps.unshift({ type: "claim", key, at: compare(at, session.at) > 0 ? at : session.at });
    claimed.add(session);
  }
  for (const { steps } of claimed)
    steps.sort((a, b) => Number(a.type === "end") - Number(b.type === "end") || compare(a.at, b.at));
}
