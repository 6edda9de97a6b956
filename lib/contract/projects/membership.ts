import { type Context, newId } from "../context";
import { keyOf } from "../digest";
import type { Decided } from "../events/catalogue";
import type { ObservationOf } from "../recording/observations";
import { event, type Scene } from "../recording/scene";
import type { Facts } from "../state/facts";
import { LINEAGE_KEY } from "../state/kinds";
import type { Project } from "../state/rows";

// A project is an observed fleet. It governs only the lineages that hooks enforce, so the others' `fleetId` stays free.

/** The source of a project's own log. */
export const PROJECT_SOURCE = "import";

export const projectIdOf = (root: string): string => `project-${keyOf(root).slice(0, 16)}`;

/** A lineage is in the project of the first of its sessions that names one. */
export function joinProject({ project }: ObservationOf<"session">, scene: Scene): Decided[] {
  if (!project || scene.facts.lineage.project) return [];
  return [event(scene, "project.joined", { id: projectIdOf(project.root), ...project })];
}

export function startProject({ id, root }: Project, facts: Facts, context: Context): Decided[] {
  if (facts.get("lineage", LINEAGE_KEY)) return [];
  const { actor } = context.caller;
  const name = root.split(/[/\\]/).findLast(Boolean) ?? root;
  const fleet = { id, name, sponsor: "", source: PROJECT_SOURCE, observed: true, scopes: ["*"], conversationUrl: null };
  return [
    { type: "fleet.created", actor, data: { ...fleet, seed: newId(context, "seed") } },
    { type: "policy.published", actor, data: { version: 1, policy: {} } },
  ];
}
