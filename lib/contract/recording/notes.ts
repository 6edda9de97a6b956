import type { Decided } from "../events/catalogue";
import { isErased } from "../events/redact";
import { marks } from "./marks";
import { MAX_BRANCHES, type ObservationOf } from "./observations";
import { event, headOf, markedIncarnation, type Scene } from "./scene";

/** What was asked is taken once, and no branch after an erasure, so that importing again undoes none. */
export function recordNote({ at, asked, branches = [] }: ObservationOf<"note">, scene: Scene): Decided[] {
  const { facts, sessionKey } = scene;
  const head = headOf(scene);
  const start = markedIncarnation(facts, marks.start(sessionKey)) ?? head;
  const known = facts.lineage.gitBranches;
  const added = known.some(isErased)
    ? []
    : branches.filter((name) => !known.includes(name)).slice(0, MAX_BRANCHES - known.length);
  const news = {
    ...(asked && start.asked === null && { asked }),
    ...(added.length > 0 && { gitBranches: added }),
    ...(at && at > (head.lastRecordAt ?? "") && { lastRecordAt: at }),
  };
  return Object.keys(news).length > 0
    ? [event(scene, "session.noted", { startId: start.id, incarnationId: head.id, ...news })]
    : [];
}
