import type { Caller } from "@/lib/contract/caller";
import { groupBy, unique } from "@/lib/contract/lists";
import { kindNoted, linkTo, otherEnd, recordLink } from "@/lib/contract/recording/links";
import { marks } from "@/lib/contract/recording/marks";
import type { Observation } from "@/lib/contract/recording/observations";
import { incarnationAt, markedIncarnation } from "@/lib/contract/recording/scene";
import type { Link } from "@/lib/contract/schema/links";
import type { Facts } from "@/lib/contract/state/facts";
import { transaction } from "@/lib/store/database";
import { lineagesWithMarks, placesOfMarks } from "@/lib/store/imports/directory";
import { readLineage } from "@/lib/store/ledger/reader";
import { write } from "../write";

/** The lineages of a child and of its parent, each with the key of the mark that stands at its end. */
export type Kinship = Record<"child" | "parent", { lineageId: string; key: string }> & { stated: boolean };

/** Links the sessions of a batch that has been recorded to their parents and children in other lineages. */
export async function linkLineages(importer: Caller, batch: Observation[], copies: Kinship[]): Promise<void> {
  for (const kinship of [...(await statedKinships(batch)), ...copies]) {
    const { child, parent } = kinship;
    const { link, at } = await childsEnd(kinship);
    await recordEnd(importer, child.lineageId, link, at);
    await recordEnd(importer, parent.lineageId, otherEnd(link, child.lineageId), at);
  }
}

/** Either of the two may be the one that has just arrived. */
async function statedKinships(batch: Observation[]): Promise<Kinship[]> {
  const named = batch.flatMap((seen) => (seen.type === "session" ? [seen.session, seen.origin?.session ?? []] : []));
  const sessionKeys = new Map(unique(named.flat()).map((id) => [marks.parentElsewhere(id), marks.session(id)]));
  if (sessionKeys.size === 0) return [];
  return transaction(
    async (tx) => {
      const waiting = groupBy(await lineagesWithMarks(tx, [...sessionKeys.keys()]), ({ key }) => key);
      const wanted = [...sessionKeys].filter(([key]) => waiting.has(key));
      const places = await placesOfMarks(tx, [...new Map(wanted).values()]);
      return wanted.flatMap(([childKey, key]) => {
        const lineageId = places.get(key)?.lineageId;
        if (!lineageId) return [];
        const children = waiting.get(childKey)?.filter((child) => child.lineageId !== lineageId) ?? [];
        return children.map((child) => ({ child, parent: { lineageId, key }, stated: true }));
      });
    },
    { readOnly: true },
  );
}

const ask = <T>(lineageId: string, question: (facts: Facts) => T): Promise<T> =>
  readLineage(lineageId, (reader) => reader.ask(question));

async function childsEnd({ child, parent, stated }: Kinship): Promise<{ link: Link; at: string }> {
  const { mark, start, earlier } = await ask(child.lineageId, (facts) => {
    const mark = facts.get("mark", child.key) ?? { note: null, incarnationId: facts.lineageId };
    return { mark, start: facts.need("incarnation", mark.incarnationId), earlier: linkTo(facts, parent.lineageId) };
  });
  const at = start.createdAt;
  if (earlier) return { link: earlier, at };
  const from = await ask(parent.lineageId, (facts) => {
    const marked = markedIncarnation(facts, parent.key) ?? facts.need("incarnation", facts.lineageId);
    return stated ? incarnationAt(facts, marked, at) : marked;
  });
  const kind = stated ? kindNoted(mark) : ({ type: "fork", inferred: true } as const);
  const ends = { incarnationId: start.id, otherLineageId: parent.lineageId, otherIncarnationId: from.id };
  return { link: { ...kind, side: "child", ...ends }, at };
}

/** Each log has its own transaction. If an import is killed between the two, the next one adds the other end. */
function recordEnd(importer: Caller, lineageId: string, link: Link, at: string): Promise<void> {
  return write(importer, lineageId, { starting: true, at }, async (ledger, context) =>
    ledger.append(await ledger.ask((facts) => recordLink(link, { facts, context })), at),
  );
}
