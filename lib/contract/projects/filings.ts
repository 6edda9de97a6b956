import { keyOf } from "../digest";
import { unique } from "../lists";
import type { EffectRow, Project } from "../state/rows";
import { type Work, isHash, pullRequestIn, SHORT_HASH, workOf } from "../work";
import { pathInProject } from "./paths";

// A project's index: from a session to its work, and from a file, a commit or a pull request to its sessions.

export const workTopics = {
  filesOf: (lineageId: string): string => keyOf("files", lineageId),
  /** Apart from its files, so that many edits do not crowd a commit out. */
  shippedBy: (lineageId: string): string => keyOf("shipped", lineageId),
  on: (projectId: string, name: string): string => keyOf("work", projectId, name),
};

export function workIn(project: Project, effect: EffectRow): Work[] {
  return workOf(effect).map((work) =>
    work.kind === "file" ? { ...work, name: pathInProject(work.name, project) } : work,
  );
}

/** A pull request is also found by its number alone. */
export const namesOf = ({ kind, name }: Work): string[] =>
  kind === "pull-request" ? [name, name.replace(/.*#/, "#")] : name ? [name] : [];

/** The name that is filed for what a person typed or pasted. */
export function nameAskedFor(text: string, project: Project): string {
  const asked = text.trim();
  const hash = asked.replace(/^https:.*\/commit\//, "").toLowerCase();
  if (isHash(hash)) return hash.slice(0, SHORT_HASH);
  if (/^#?\d+$/.test(asked)) return asked.replace(/^#?/, "#");
  return pullRequestIn(asked)?.name ?? pathInProject(asked, { root: project.root, folder: "" });
}

export function workTopicsOf(effect: EffectRow, lineageId: string, project: Project): string[] {
  return unique(
    workIn(project, effect).flatMap((work) => [
      work.kind === "file" ? workTopics.filesOf(lineageId) : workTopics.shippedBy(lineageId),
      ...namesOf(work).map((name) => workTopics.on(project.id, name)),
    ]),
  );
}
