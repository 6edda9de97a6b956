import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { TRAILER } from "@/lib/contract/recording/ids";
import type { FolderFormat, Notes, Session } from "../format";
import { compare } from "../weave";
import { type Commit, effectOf, readCommits, subjectOf } from "./commits";
import { sessionsOfCheckpoints } from "./entire";
import { GitError } from "./run-git";
import { type Claims, claimsIn, sessionsNamed } from "./trailers";

/** Entire's own branches hold its records, not anyone's work. HEAD may be detached, or have no commit yet. */
const HISTORY = [
  ...["--exclude=entire/*", "--branches", "--exclude=*/entire/*", "--remotes", "--tags"],
  ...["--ignore-missing", "HEAD"],
];

export const git: FolderFormat = {
  name: TRAILER.source,
  title: "git",

  async recognises(folder) {
    const has = (name: string): boolean => existsSync(join(folder, name));
    return has(".git") || ["HEAD", "objects", "refs"].every(has);
  },

  async read(folder, notes) {
    const commits: (Commit & Claims)[] = [];
    await warnOnFailure(folder, "The repository could not be read to its end", notes, async () => {
      for await (const commit of readCommits(folder, HISTORY)) {
        const claims = claimsIn(commit.message);
        if (claims.byAgent || claims.mentions.length > 0)
          commits.push({ ...commit, ...claims, message: subjectOf(commit) });
        else notes.skip("commits that name no agent");
      }
    });
    const wanted = new Set(commits.flatMap(({ checkpoints }) => checkpoints));
    const behind = await warnOnFailure(folder, "Entire's checkpoints could not be read", notes, async () =>
      wanted.size > 0 ? sessionsOfCheckpoints(folder, wanted, notes) : undefined,
    );

    const sessions = new Map<string, Session>();
    for (const commit of commits.reverse().sort((a, b) => compare(a.at, b.at))) {
      const spellings = commit.transcriptIds.concat(commit.checkpoints.flatMap((id) => behind?.get(id) ?? []));
      const named = sessionsNamed(spellings);
      if (named.size === 0 && commit.byAgent) notes.skip("agent commits that name no session");
      for (const [id, spelling] of new Map([...sessionsNamed(commit.mentions), ...named])) {
        const session = sessions.get(id) ?? sessionFor(id, commit, folder);
        Object.assign(session, commit.delegates.get(spelling));
        if (named.has(id)) delete session.onlyIfKnown;
        if (spelling !== id) session.formerly ??= spelling;
        session.steps.push({ type: "effect", ...effectOf(commit, spelling), at: commit.at, outcome: "succeeded" });
        sessions.set(id, session);
      }
    }
    return [...sessions.values()];
  },
};

/** Until its transcript is imported, a session goes by its first commit. */
function sessionFor(id: string, { at, message }: Commit, folder: string): Session {
  const cwd = resolve(folder);
  const name = excerpt(message, EXCERPT.name);
  return {
    id,
    transcriptId: id,
    name,
    cwd,
    labels: { cwd: excerpt(cwd) },
    at,
    provisional: true,
    onlyIfKnown: true,
    dutiesRecorded: false,
    files: [folder],
    steps: [],
  };
}

async function warnOnFailure<T>(
  file: string,
  what: string,
  notes: Notes,
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    notes.warn({ file, line: null, message: `${what} (${excerpt(error.message)}).` });
    return undefined;
  }
}
