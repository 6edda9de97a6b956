// A subagent's shell has only the main session's id. The transcripts show whose shell call is under way.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { sleep } from "@/lib/client/sleep";
import { type Fields, fieldsOf, textOf } from "@/lib/importers/fields";
import { lastRecord } from "../agents/transcript-ends";
import { gitFoldersOf } from "@/lib/importers/git/checkout";

/** In a subagent's `.meta.json` once it has returned. That file is there before its transcript. */
export const FINISHED = '"finished":true';

/** Claude Code starts a call at once, and writes it down a little later. The worse the best fit, the longer the wait. */
const PATIENCE_MS = { someFit: 300, noFit: 1_500 };
const COMMITS = /\bgit\b.*\b(?:commit|merge|revert|pull)\b/s;
const WEIGHT = { words: 4, tree: 2, commits: 1 };

type Transcript = { path: string; agentId?: string };
type Call = { agentId?: string; command: string; cwd?: string };

/** What git is doing: in which folder, and words that the command probably holds, such as the commit's subject. */
export type Doing = { folder: string; words: string };

/** The id of the subagent that is running git. Undefined for the main session, and null if several fit equally. */
export async function claudeSubagent(
  session: string,
  configFolder: string | undefined,
  doing: Doing,
): Promise<string | undefined | null> {
  const transcripts = transcriptsAtWork(join(configFolder || join(homedir(), ".claude"), "projects"), session);
  if (!transcripts.some(({ agentId }) => agentId)) return undefined;
  for (const begun = Date.now(); ; await sleep(20)) {
    const calls = transcripts.flatMap(openCalls).map((call) => ({ ...call, fit: fitOf(call, doing) }));
    const best = Math.max(0, ...calls.map(({ fit }) => fit));
    const patience = best > 0 ? PATIENCE_MS.someFit : PATIENCE_MS.noFit;
    if (best < WEIGHT.words + WEIGHT.tree && Date.now() - begun < patience) continue;
    const owners = new Set(calls.filter(({ fit }) => fit > 0 && fit === best).map(({ agentId }) => agentId));
    return owners.size > 1 ? null : [...owners][0];
  }
}

function fitOf({ command, cwd }: Call, { folder, words }: Doing): number {
  const inTree = command.includes(folder) || (cwd && gitFoldersOf(cwd)?.own === gitFoldersOf(folder)?.own);
  return (
    (words && command.includes(words) ? WEIGHT.words : 0) +
    (inTree ? WEIGHT.tree : 0) +
    (COMMITS.test(command) ? WEIGHT.commits : 0)
  );
}

/** The session's own, and those of its subagents that have not returned. */
function transcriptsAtWork(projects: string, session: string): Transcript[] {
  return (existsSync(projects) ? readdirSync(projects) : []).flatMap((project) => {
    const [main, folder] = [join(projects, project, `${session}.jsonl`), join(projects, project, session, "subagents")];
    const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    const subagents = names.flatMap((name) => {
      const agentId = /^agent-([\w-]+)\.meta\.json$/.exec(basename(name))?.[1];
      const atWork = agentId && !readFileSync(join(folder, name), "utf8").includes(FINISHED);
      return atWork ? [{ path: join(folder, name.replace(/meta\.json$/, "jsonl")), agentId }] : [];
    });
    return existsSync(main) ? [{ path: main }, ...subagents] : subagents;
  });
}

/** The shell calls of the latest reply that have no result yet. */
function openCalls({ path, agentId }: Transcript): Call[] {
  const calls = new Map<unknown, Call>();
  const answered = new Set<unknown>();
  const add = (id: unknown, input: unknown, { cwd }: Fields): void => {
    const command = textOf(fieldsOf(input).command);
    if (command) calls.set(id, { agentId, command, cwd: textOf(cwd) });
  };
  let latest: Fields | undefined;
  lastRecord(path, '"tool_use', (record) => {
    const { id, content } = fieldsOf(record.message);
    if (record.type === "assistant" && id !== fieldsOf((latest ??= record).message).id) return true;
    for (const block of Array.isArray(content) ? content.map(fieldsOf) : []) {
      if (block.type === "tool_use") add(block.id, block.input, record);
      else answered.add(block.tool_use_id);
    }
    return false;
  });
  return [...calls].flatMap(([id, call]) => (answered.has(id) ? [] : call));
}
