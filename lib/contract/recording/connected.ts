import type { Decided } from "../events/catalogue";
import { groups, isLive } from "../state/kinds";
import { marked, markedIncarnation, movedTo, type Scene } from "./scene";

/** Points a connected conversation's session at whoever carries it on. Its runtime moves on without telling the importer. */
export function followRuntime(scene: Scene): Decided[] {
  const { facts, sessionKey } = scene;
  const head = markedIncarnation(facts, sessionKey);
  if (head && isLive(head)) return [];
  const branch = facts.rowsIn(groups.liveBranches).find(({ delegators }) => delegators.length === 0);
  const id = branch?.replicas[0] ?? facts.lineageId;
  return id === head?.id ? [] : [marked(scene, movedTo(scene, id))];
}
