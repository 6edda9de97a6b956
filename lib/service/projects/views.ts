import type { Lineage, Page } from "@/lib/api/schemas/lineage";
import type { Contribution, ProjectSession, ProjectSummary } from "@/lib/api/schemas/projects";
import { type Caller, reaches, type StaffCaller } from "@/lib/contract/caller";
import { groupBy } from "@/lib/contract/lists";
import { nameAskedFor, namesOf, workIn, workTopics } from "@/lib/contract/projects/filings";
import { marks } from "@/lib/contract/recording/marks";
import { predecessorOf } from "@/lib/contract/recording/scene";
import type { Facts } from "@/lib/contract/state/facts";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { each } from "@/lib/contract/state/missing";
import type { EffectRow, IncarnationRow } from "@/lib/contract/state/rows";
import { COMMON_BRANCHES } from "@/lib/contract/work";
import { transaction } from "@/lib/store/database";
import type { Transaction } from "@/lib/store/drivers/driver";
import { latestProjects, pageOfTopic } from "@/lib/store/fleets/lists";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { openLineage } from "@/lib/store/ledger/reader";
import { parseState } from "@/lib/store/ledger/states";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { findLineage, pageOfLineages } from "@/lib/store/lists/lineages";
import { confinementOf, read } from "../access";

/** The newest acts of a session that are looked at. */
const MOST_ACTS = { shipped: 100, files: 300 };

export async function listProjects(
  caller: StaffCaller,
  limit: number,
): Promise<{ items: ProjectSummary[]; more: boolean }> {
  if (caller.label) return { items: [], more: false };
  const list = async (tx: Transaction): Promise<ProjectSummary[]> => {
    const found = await latestProjects(tx, confinementOf(caller), limit + 1);
    return Promise.all(
      found.map(async ({ fleet: { id, name, counts }, newest }) => {
        const session = await findLineage(tx, newest);
        return {
          id,
          name,
          counts,
          root: session?.project?.root ?? "",
          lastRecordAt: session?.lastRecordAt ?? "",
          latest: session?.name ?? "",
        };
      }),
    );
  };
  const items = await transaction(list, { readOnly: true });
  return { items: items.slice(0, limit), more: items.length > limit };
}

async function withWork(tx: Transaction, lineage: Lineage): Promise<ProjectSession> {
  const { id, project } = lineage;
  const pages = await Promise.all([
    pageOfTopic(tx, workTopics.shippedBy(id), { limit: MOST_ACTS.shipped, order: "desc" }),
    pageOfTopic(tx, workTopics.filesOf(id), { limit: MOST_ACTS.files, order: "desc" }),
  ]);
  const effects = pages.flatMap(({ items }) => items.reverse()).map((stored) => parseState("effect", stored));
  const all = effects.flatMap((effect) =>
    (project ? workIn(project, effect) : []).map((work) => ({ ...work, at: effect.occurredAt })),
  );
  const work = [...groupBy(all, ({ kind, name }) => `${kind} ${name}`).values()].map((same) => ({
    ...same[0],
    title: same.findLast(({ title }) => title)?.title,
  }));
  return { ...lineage, work, moreWork: pages.some(({ next }) => next) };
}

export function listSessions(caller: Caller, fleetId: string, page: PageRequest): Promise<Page<ProjectSession>> {
  return read(caller, fleetLogId(fleetId), async ({ tx }) => {
    const { items, ...rest } = await pageOfLineages(tx, { fleetId }, page, "lastRecordAt");
    return { items: await Promise.all(items.map((lineage) => withWork(tx, lineage))), ...rest };
  });
}

/** The incarnation with which this one's session, fork or subagent began. */
function sessionStartOf(facts: Facts, incarnation: IncarnationRow): IncarnationRow {
  let start = incarnation;
  for (let earlier; start.asked === null && (earlier = predecessorOf(facts, start));) start = earlier;
  return start;
}

function contributionOf(facts: Facts, effect: EffectRow, name: string): Contribution[] {
  const { lineage } = facts;
  const work = lineage.project && workIn(lineage.project, effect).find((one) => namesOf(one).includes(name));
  if (!work) return [];
  const doer = facts.need("incarnation", effect.incarnationId);
  const start = sessionStartOf(facts, doer);
  const { key, action, occurredAt: at } = effect;
  const whence = { lineageId: lineage.id, lineageName: lineage.name, source: lineage.source };
  return [
    {
      ...whence,
      asked: start.asked,
      sessionId: start.id,
      incarnationId: doer.id,
      incarnationName: doer.name,
      key,
      action,
      work: { ...work, at },
    },
  ];
}

export function listContributions(
  caller: Caller,
  fleetId: string,
  { on, ...page }: PageRequest & { on: string },
): Promise<Page<Contribution>> {
  return read(caller, fleetLogId(fleetId), async ({ tx }) => {
    const project = (await pageOfLineages(tx, { fleetId }, { limit: 1, order: "desc" }, "lastRecordAt")).items[0]
      ?.project;
    if (!project) return { items: [], next: null };
    return contributionsOn(tx, caller, fleetId, nameAskedFor(on, project), page);
  });
}

async function contributionsOn(
  tx: Transaction,
  caller: Caller,
  fleetId: string,
  name: string,
  page: PageRequest,
): Promise<Page<Contribution>> {
  const { items: acts, ...rest } = await pageOfTopic(tx, workTopics.on(fleetId, name), page);
  const readers = new Map<string, LineageReader>();
  const items: Contribution[] = [];
  for (const stored of acts) {
    const reader = readers.get(stored.lineageId) ?? (await openLineage(tx, stored.lineageId));
    readers.set(stored.lineageId, reader);
    items.push(
      ...(await reader.ask((facts) =>
        reaches(caller, facts.lineage) ? contributionOf(facts, parseState("effect", stored), name) : [],
      )),
    );
  }
  return { items, ...rest };
}

/** The latest merge, anywhere in the project, of each branch on which this one's session, fork or subagent worked. */
export async function landingsOf(reader: LineageReader, caller: Caller, id: string): Promise<Contribution[]> {
  const { project, sessionId, branches } = await reader.ask((facts) => {
    const sessionOf = (key: string): string => sessionStartOf(facts, facts.need("incarnation", key)).id;
    const own = each(facts.lineage.gitBranches, (name) => {
      const first = COMMON_BRANCHES.has(name) ? null : facts.get("mark", marks.gitBranch(name));
      return first && sessionOf(first.incarnationId) === sessionOf(id) ? [name] : [];
    });
    return { project: facts.lineage.project, sessionId: sessionOf(id), branches: own.flat() };
  });
  if (!project) return [];
  const landings: Contribution[] = [];
  for (const name of branches) {
    const { items } = await contributionsOn(reader.tx, caller, project.id, name, { limit: 20, order: "desc" });
    const merge = items.find((one) => one.work.kind === "merge" && one.sessionId !== sessionId);
    if (merge) landings.push(merge);
  }
  return landings;
}
