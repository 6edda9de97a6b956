import type { Decided } from "../events/catalogue";
import { unique } from "../lists";
import { each } from "../state/missing";
import { mark, marks } from "./marks";
import { MAX_BRANCHES, type ObservationOf } from "./observations";
import { event, headOf, marked, markedIncarnation, type Scene } from "./scene";

/** A request and a branch are each taken once, so that importing again undoes no erasure. */
export function recordNote({ at, asked, branches = [] }: ObservationOf<"note">, scene: Scene): Decided[] {
  const { facts, sessionKey } = scene;
  const head = headOf(scene);
  const start = markedIncarnation(facts, marks.start(sessionKey)) ?? head;
  const unseen = each(unique(branches), (name) => (facts.get("mark", marks.gitBranch(name)) ? [] : [name])).flat();
  const added = unseen.slice(0, MAX_BRANCHES - facts.lineage.gitBranches.length);
  const news = {
    ...(asked && start.asked === null && { asked }),
    ...(added.length > 0 && { gitBranches: added }),
    ...(at && at > (head.lastRecordAt ?? "") && { lastRecordAt: at }),
  };
  if (Object.keys(news).length === 0) return [];
  const noted = event(scene, "session.noted", { startId: start.id, incarnationId: head.id, ...news });
  return added.length > 0
    ? [noted, marked(scene, ...added.map((name) => mark(marks.gitBranch(name), head.id)))]
    : [noted];
}
