import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { DatedWork, ProjectSession } from "@/lib/api/schemas/projects";
import { counted } from "@/lib/contract/words";
import { type Work, WORK_KINDS } from "@/lib/contract/work";
import { WorkIcon, WorkLink } from "./work-link";
const NOUNS: Record<Work["kind"], [string, string]> = {
  "pull-request": ["pull request", "pull requests"],
  commit: ["commit", "commits"],
  push: ["pushed", "pushed"],
  merge: ["merged", "merged"],
  file: ["file", "files"],
};

type Props = { session: ProjectSession; projectId: string };

function byKind(work: DatedWork[]): { kind: Work["kind"]; things: DatedWork[] }[] {
  return WORK_KINDS.map((kind) => ({ kind, things: work.filter((one) => one.kind === kind) })).filter(
    ({ things }) => things.length > 0,
  );
}

export function WorkList({ session: { work, moreWork }, projectId }: Props): ReactNode {
  return (
    <>
      {moreWork && <Notice>This is its latest work. The explorer has all of its acts.</Notice>}
      {byKind(work).map(({ kind, things }) => (
        <section key={kind}>
          <h3 className="mb-1 text-xs font-medium text-muted">{counted(things.length, ...NOUNS[kind])}</h3>
          <ul className="flex flex-col gap-1">
            {things.map((thing) => (
              <li key={thing.name}>
                <WorkLink projectId={projectId} thing={thing} />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

/** What a session shipped, in one line that opens the whole list. */
export function SessionWork({ session, projectId }: Props): ReactNode {
  const { name, asked, work, moreWork } = session;
  const kinds = byKind(work);
  if (kinds.length === 0) return <span className="text-faint">No file or commit on record</span>;

  return (
    <Dialog
      wide
      title={name}
      description={asked && <q>{asked}</q>}
      trigger={
        <button
          type="button"
          className="-mx-1 flex min-h-6 min-w-0 flex-wrap items-center gap-x-3 rounded px-1 hover:bg-hover md:flex-nowrap md:overflow-hidden"
        >
          {kinds.map(({ kind, things }) => (
            <span key={kind} className="flex items-center gap-1 whitespace-nowrap">
              <WorkIcon kind={kind} /> {counted(things.length, ...NOUNS[kind])}
            </span>
          ))}
          {moreWork && <span>and more</span>}
        </button>
      }
    >
      <WorkList session={session} projectId={projectId} />
    </Dialog>
  );
}
