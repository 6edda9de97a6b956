import { type CommitAuthor, commitSha } from "@/lib/api/schemas/commits";
import { clipped } from "@/lib/contract/words";
import { type Commit, readCommit, subjectOf } from "@/lib/importers/git/commits";
import { type Claims, claimsIn, sessionsNamed } from "@/lib/importers/git/trailers";
import { gitHooksStatus } from "@/lib/integrations/git/status";
import { messageOf } from "@/lib/integrations/hook-support";
import { serverTransport } from "../server-transport";

const MOST_TRAILERS = 50;

export async function blameCommand(revision: string, flags: { json?: boolean }): Promise<void> {
  const commit = await find(revision);
  const { problem, cure } = gitHooksStatus(".");
  if (problem) console.error(`stemma: ${problem} ${cure}`);
  const claims = claimsIn(commit.message);
  const query = { transcript: [...sessionsNamed(claims.transcriptIds).keys()].slice(0, MOST_TRAILERS), at: commit.at };
  const server = serverTransport();
  const blame = await server.call("GET /commits/{sha}", { params: { sha: commit.sha }, query });

  if (flags.json) console.log(JSON.stringify(blame, null, 2));
  if (blame.authors.length === 0) throw new Error(whyNobody(commit.sha.slice(0, 7), claims));
  if (flags.json) return;
  const title = commit.message ? `${commit.sha.slice(0, 7)} ${subjectOf(commit)}` : commit.sha;
  const lines = [title, ...blame.authors.flatMap((author) => ["", ...describe(author, server.url)])];
  // What an agent wrote must not be able to steer the terminal, or to pass for another line.
  for (const line of lines) console.log(line.replace(/\p{Cc}+/gu, " "));
}

function whyNobody(sha: string, { transcriptIds, checkpoints, byAgent }: Claims): string {
  const named = [...transcriptIds, ...checkpoints].join(", ");
  if (named) return `Commit ${sha} names ${named}, which is not on record. Import this repository, or its transcript.`;
  return byAgent
    ? `Commit ${sha} was made with an agent, but does not say which.`
    : `No agent is on record for commit ${sha}.`;
}

/** Outside its repository, a commit can still be looked up by its SHA. */
async function find(revision: string): Promise<Commit> {
  let cause = "";
  const commit = await readCommit(".", revision).catch((error) => void (cause = ` (${messageOf(error)})`));
  const { data: sha } = commitSha.safeParse(revision);
  if (commit) return commit;
  if (sha) return { sha, at: undefined, message: "" };
  throw new Error(`There is no commit '${revision}' here${cause}. Give a name that git knows, or 7 digits of a SHA.`);
}

function describe(author: CommitAuthor, url: string): string[] {
  const { incarnation, lineageName, nameThen, effect, duties, dutiesRecorded, preferences } = author;
  const { id, name, status, transcriptId, lineageId } = incarnation;
  const owed = duties.map((duty) => {
    const since = effect && duty.createdAt > effect.occurredAt ? ", taken on later" : "";
    return `${clipped(duty.terms, 200)} (to ${duty.creditor}, ${duty.status}${since})`;
  });
  const decisions = [
    ...author.decisions,
    ...preferences.map(
      ({ proposition, values }) => `${proposition}: ${values.map((value) => JSON.stringify(value)).join(" or ")}`,
    ),
  ].map((decision) => clipped(decision, 200));
  return [
    nameThen === name ? name : `${name} (then called ${nameThen})`,
    ...field("Incarnation", [`${id} (${status})`]),
    ...field("Transcript", transcriptId ? [transcriptId] : []),
    ...field("Lineage", [lineageName]),
    ...field("Evidence", [
      effect ? `${effect.action}, recorded for ${effect.occurredAt}` : "only the commit's trailer",
    ]),
    ...field("Duties", owed.length > 0 ? owed : [dutiesRecorded ? "none" : "not recorded"]),
    ...field("Decisions", decisions.length > 0 ? decisions : ["none recorded"]),
    `  ${url}/lineages/${encodeURIComponent(lineageId)}?node=${encodeURIComponent(id)}`,
  ];
}

function field(label: string, values: string[]): string[] {
  return values.map((value, index) => `  ${(index === 0 ? label : "").padEnd(13)}${value}`);
}
