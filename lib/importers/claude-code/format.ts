import { fieldsOf, textOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { nameFrom } from "../texts";
import { linkConversations, type Owners } from "./conversations";
import { CHAIN_TYPES } from "./entries";
import { Notices } from "./notices";
import { type Hearsay, linkSubagents } from "./subagents";
import { threadsOf } from "./threads";
import { type Part, TranscriptReader } from "./transcript";
import { journalLine } from "./workflows";

const NO_HISTORY = new RegExp(
  [
    /[0-9a-f]{12}\/(?:tool-results|workflows)\//,
    /\/memory\/.*\.md$/,
    /\/sessions-index\.json$/,
    /\.forked-skill(?:\.marker)?\.json$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

export const claudeCode: Format = {
  name: "claude-code",
  title: "Claude Code",

  recognises(record) {
    const { type, uuid, sessionId, parentUuid, leafUuid } = fieldsOf(record);
    if (CHAIN_TYPES.has(type)) return typeof uuid === "string" && (sessionId !== undefined || parentUuid !== undefined);
    if (type === "file-history-snapshot" || type === "fork-context-ref" || isAgentMeta(record)) return true;
    if (journalLine(record)) return true;
    return typeof type === "string" && (typeof sessionId === "string" || typeof leafUuid === "string");
  },

  explains(record) {
    const { type, session_id: streamed, display, pastedContents } = fieldsOf(record);
    const instead = "Import the transcripts in ~/.claude/projects instead.";
    if (streamed && (CHAIN_TYPES.has(type) || type === "result"))
      return `This is the output of claude --print. ${instead}`;
    if (display !== undefined && pastedContents !== undefined)
      return `This is Claude Code's list of past prompts. ${instead}`;
    return undefined;
  },

  ignores: (path) => NO_HISTORY.test(path.replaceAll("\\", "/")),

  usualFolders: (env, home) => [`${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/projects`],

  read,
};

function isAgentMeta(record: unknown): boolean {
  const { agentType, type } = fieldsOf(record);
  return typeof agentType === "string" && type === undefined;
}

function read(notes: Notes): Reading {
  const partsOf = new Map<string, Part[]>();
  const hearsay: Hearsay = { metas: new Map(), journals: new Map(), runs: new Map(), notices: new Notices() };
  const { metas, journals } = hearsay;

  function keep(part: Part): void {
    if (!partsOf.get(part.sessionId)?.push(part)) partsOf.set(part.sessionId, [part]);
    hearsay.notices.add(part.sessionId, part.notices);
    for (const [run, ids] of part.runs) hearsay.runs.set(run, ids.concat(hearsay.runs.get(run) ?? []));
  }

  return {
    file(path) {
      let transcript: TranscriptReader | undefined;
      return {
        record(record, line) {
          const journalled = transcript ? undefined : journalLine(record);
          if (journalled) {
            const { agentId, returned = journals.get(agentId)?.returned } = journalled;
            return void journals.set(agentId, { file: path, returned });
          }
          if (transcript || !isAgentMeta(record))
            return (transcript ??= new TranscriptReader(path, notes, keep)).record(record, line);
          const { description, name, agentType, toolUseId, parentAgentId } = fieldsOf(record);
          metas.set(/agent-([\w-]+)\.meta\./.exec(path)?.[1] ?? path, {
            name: nameFrom(description),
            handle: nameFrom(name),
            agentType: nameFrom(agentType),
            toolUseId: textOf(toolUseId),
            parentAgentId: textOf(parentAgentId),
          });
        },
        end: () => transcript?.end(),
      };
    },

    sessions() {
      const threads = [...partsOf.values()].flatMap((parts) => threadsOf(parts, notes));
      const all = threads.filter(({ moments }) => moments.length > 0);
      if (all.length < threads.length) notes.skip("files without a conversation", threads.length - all.length);
      const owners: Owners = new Map();
      const mains = linkConversations(
        all.filter(({ agentId }) => agentId === undefined),
        owners,
      );
      const subagents = linkSubagents(
        mains,
        all.filter(({ agentId }) => agentId !== undefined),
        hearsay,
        owners,
        notes,
      );
      return [...mains.map(({ session }) => session), ...subagents];
    },
  };
}
