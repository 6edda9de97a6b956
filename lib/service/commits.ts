import type { Caller } from "@/lib/contract/caller";
import { groupBy, unique, uniqueBy } from "@/lib/contract/lists";
import { showCommitment, showEffect, showIncarnation } from "@/lib/contract/manifest";
import { TRAILER } from "@/lib/contract/recording/ids";
import { isRefusal } from "@/lib/contract/refusal";
import type { Blame, CommitAuthor } from "@/lib/api/schemas/commits";
import type { EffectRow } from "@/lib/contract/state/rows";
import { transaction } from "@/lib/store/database";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { effectsOfCommit } from "@/lib/store/lists/commits";
import { SHA } from "@/lib/store/lists/search";
import { reachOf, read } from "./access";
import { incarnationOfTranscript } from "./imports/transcripts";
import { manifestIn } from "./manifests";

/** What the commit itself says: the transcript ids in its trailers, and when it was written. */
export type Trailers = { transcriptIds: string[]; at?: string };

/** Leads from a commit to the incarnations that made it, with their duties and decisions. */
export async function blame(caller: Caller, sha: string, { transcriptIds, at }: Trailers): Promise<Blame> {
  const found = await transaction((tx) => effectsOfCommit(tx, sha, reachOf(caller)), { readOnly: true });
  const isThisCommit = (ref: string): boolean => SHA.test(ref) && (ref.startsWith(sha) || sha.startsWith(ref));
  const authors: CommitAuthor[] = [];
  for (const [lineageId, within] of groupBy(found, (row) => row.lineageId)) {
    const keys = unique(within.map(({ key }) => key));
    await read(caller, lineageId, async (reader) => {
      const effects = (await reader.ask((facts) => facts.needAll("effect", keys)))
        .filter(({ refs }) => refs.some((ref) => isThisCommit(ref.toLowerCase())))
        .sort((a, b) => a.seq - b.seq);
      for (const effect of uniqueBy(effects, ({ incarnationId }) => incarnationId))
        authors.push(await authorIn(reader, effect.incarnationId, effect));
    });
  }

  for (const id of unique(transcriptIds)) {
    if (authors.some(({ incarnation }) => incarnation.transcriptId === id)) continue;
    const named = await incarnationOfTranscript(caller, id, at ?? new Date().toISOString()).catch(unlessOutOfReach);
    if (named && !authors.some(({ incarnation }) => incarnation.id === named.incarnation.id))
      authors.push(await read(caller, named.lineageId, (reader) => authorIn(reader, named.incarnation.id, null)));
  }
  return { sha, authors: authors.filter((author) => !onlyLendsItsId(author, authors, transcriptIds)) };
}

/** A trailer may name only the session, where the transcript shows that one of its subagents ran the command. */
function onlyLendsItsId({ incarnation, effect }: CommitAuthor, authors: CommitAuthor[], named: string[]): boolean {
  const isSeen = (act: CommitAuthor["effect"]): boolean => act !== null && act.action !== TRAILER.action;
  if (incarnation.operation === "delegate" || isSeen(effect)) return false;
  return authors.some(
    ({ incarnation: other, effect: act }) =>
      other.operation === "delegate" &&
      other.transcriptId === incarnation.transcriptId &&
      isSeen(act) &&
      !named.includes(other.id),
  );
}

function unlessOutOfReach(error: unknown): null {
  if (isRefusal(error) && error.code === "forbidden") return null;
  throw error;
}

async function authorIn(reader: LineageReader, id: string, effect: EffectRow | null): Promise<CommitAuthor> {
  const now = new Date().toISOString();
  const manifest = await manifestIn(reader, id, now);
  const then =
    effect && effect.seq >= manifest.seq ? await manifestIn(await reader.asOf(effect.seq), id, now) : manifest;
  const owed = unique([...then.commitments, ...manifest.commitments].map((commitment) => commitment.id));
  return reader.ask((facts) => ({
    incarnation: showIncarnation(facts.lineageId, facts.need("incarnation", id)),
    lineageName: facts.lineage.name,
    effect: effect && showEffect(effect),
    nameThen: then.name,
    dutiesRecorded: manifest.dutiesRecorded,
    duties: facts.needAll("commitment", owed).map(showCommitment),
    decisions: manifest.handoff?.active_decisions ?? [],
    preferences: manifest.preferences,
  }));
}
