import { unique } from "@/lib/contract/lists";
import { marks } from "@/lib/contract/recording/marks";
import { MERGE_ACTION, TRAILER } from "@/lib/contract/recording/ids";
import type { BatchAnswer, Observation, ObservationOf } from "@/lib/contract/recording/observations";
import { nextId } from "@/lib/contract/recording/scene";
import { parentOf } from "@/lib/contract/recording/sessions";
import { type Transaction, transaction } from "@/lib/store/database";
import {
  connectedIncarnation,
  conversationLabelled,
  isIdTaken,
  knownEffects,
  placesOfMarks,
} from "@/lib/store/imports/directory";
import type { Kinship } from "./links";

type Session = ObservationOf<"session">;

/** Commits that belong to an agent which is connected, not imported. */
export type Connected = {
  session: string;
  lineageId: string;
  incarnationId: string;
  commits: ObservationOf<"effect">[];
};

export type Routes = {
  imported: Map<string, Observation[]>;
  connected: Connected[];
  /** Sessions on record that turn out to share their beginning with another lineage. */
  copies: Kinship[];
  warnings: BatchAnswer["warnings"];
};

/** Sorts a batch by lineage, since no write spans two. A new lineage takes its first session's id. */
export function route(batch: Observation[]): Promise<Routes> {
  return transaction(
    async (tx) => {
      const connected = await connectedSessions(tx, batch);
      const rest = batch.filter((seen) => !(isFromTrailer(seen) && connected.has(seen.session)));
      return { ...(await routeImported(tx, await withoutKnownCommits(tx, rest))), connected: [...connected.values()] };
    },
    { readOnly: true },
  );
}

function isFromTrailer(seen: Observation): boolean {
  return seen.type === "session"
    ? seen.source === TRAILER.source
    : seen.type === "effect" && (seen.action === TRAILER.action || seen.action === MERGE_ACTION);
}

/** A commit may be in the lineage of its session's former id. A key that holds its SHA is unique in the whole store. */
async function withoutKnownCommits(tx: Transaction, batch: Observation[]): Promise<Observation[]> {
  const commits = batch.filter(isFromTrailer).filter((seen) => seen.type === "effect");
  const known = await knownEffects(
    tx,
    commits.map(({ key }) => key),
  );
  const repeated = new Set<Observation>(commits.filter(({ key }) => key.startsWith("commit:") && known.has(key)));
  return batch.filter((seen) => !repeated.has(seen));
}

async function connectedSessions(tx: Transaction, batch: Observation[]): Promise<Map<string, Connected>> {
  const connected = new Map<string, Connected>();
  const fromTrailers = batch.filter(isFromTrailer);
  // A subagent that shares a connected agent's transcript id acts as that agent.
  const ids = new Map(
    fromTrailers.flatMap((seen) => (seen.type === "session" ? [[seen.session, seen.transcriptId]] : [])),
  );
  for (const session of unique(fromTrailers.map((seen) => seen.session))) {
    const found = await connectedIncarnation(tx, ids.get(session) ?? session);
    if (found) connected.set(session, { session, ...found, commits: [] });
  }
  for (const seen of fromTrailers) if (seen.type === "effect") connected.get(seen.session)?.commits.push(seen);
  return connected;
}

function keysOf({ formerly, origin, landmarks = [], series, forks = [] }: Session): string[] {
  const sessions = [...forks, formerly, origin?.session].filter((id) => id !== undefined);
  return [...sessions.map(marks.session), ...landmarks.map(marks.landmark), ...(series ? [marks.series(series)] : [])];
}

async function routeImported(tx: Transaction, batch: Observation[]): Promise<Omit<Routes, "connected">> {
  const sessions = unique(batch.map(({ session }) => session));
  const clues = batch.flatMap((seen) => (seen.type === "session" ? keysOf(seen) : []));
  const places = await placesOfMarks(tx, unique([...sessions.map(marks.session), ...clues]));
  const imported = new Map<string, Observation[]>();
  const copies: Kinship[] = [];
  const warnings: Routes["warnings"] = [];
  const routed = new Map<string, string | undefined>();

  function lineageOf(session: string): string | undefined {
    if (!routed.has(session)) routed.set(session, places.get(marks.session(session))?.lineageId);
    return routed.get(session);
  }

  function add(lineageId: string, seen: Observation): string {
    routed.set(seen.session, lineageId);
    if (!imported.get(lineageId)?.push(seen)) imported.set(lineageId, [seen]);
    return lineageId;
  }

  /** In the order in which recording looks for a parent. */
  function relativesOf({ formerly, origin, landmarks = [], series, forks = [] }: Session): string | undefined {
    const loneFork = forks.map((fork) => places.get(marks.session(fork))).find((place) => place?.incarnations === 1);
    return (
      (formerly && lineageOf(formerly)) ??
      (origin?.session && lineageOf(origin.session)) ??
      landmarks.map((key) => places.get(marks.landmark(key))).findLast(Boolean)?.lineageId ??
      (origin && !origin.session && series ? places.get(marks.series(series))?.lineageId : undefined) ??
      (origin?.session ? undefined : loneFork?.lineageId)
    );
  }

  /** Where a session names the other as its parent or its fork, that says more, and is left to make the link. */
  function originalOf({ session, origin, landmarks = [], forks = [] }: Session, own: string): Kinship[] {
    const named = [own, ...[...forks, ...(origin?.session ? [origin.session] : [])].map(lineageOf)];
    const child = { lineageId: own, key: marks.start(marks.session(session)) };
    for (const key of landmarks.map(marks.landmark).reverse()) {
      const lineageId = places.get(key)?.lineageId;
      if (lineageId && !named.includes(lineageId)) return [{ child, parent: { lineageId, key }, stated: false }];
    }
    return [];
  }

  async function start(session: Session): Promise<string> {
    let id = session.session;
    while (await isIdTaken(tx, id)) id = nextId(id, "taken");
    return add(id, session);
  }

  for (const seen of batch) {
    const { session } = seen;
    const known = lineageOf(session);
    if (seen.type !== "session") {
      if (known) add(known, seen);
      // A commit may belong to a session that an earlier batch left out.
      else if (!isFromTrailer(seen))
        warnings.push({ session, message: `Session ${session} is not on record. Send its own observation first.` });
      continue;
    }
    if (seen.onlyIfKnown && !known) continue;

    const parent = parentOf(seen);
    const labels = seen.connectedLabels ?? [];
    const connected = !known && labels.length > 0 ? await conversationLabelled(tx, labels) : undefined;
    const lineageId = known ?? connected ?? relativesOf(seen);
    if (lineageId) add(lineageId, seen);
    else if (parent && parent.session !== session) add(await start(parent), seen);
    else await start(seen);

    if (known) copies.push(...originalOf(seen, known));
  }
  return { imported, copies, warnings };
}
