import { fieldsOf, textOf } from "../fields";
import type { Format, Notes, Reading } from "../format";
import { nameFrom } from "./calls";
import { linkConversations, type Owners } from "./conversations";
import { CHAIN_TYPES } from "./entries";
import { type AgentMeta, linkSubagents } from "./subagents";
import { type Thread, TranscriptReader } from "./transcript";

export const claudeCode: Format = {
  name: "claude-code",
  title: "Claude Code",

  recognises(record) {
    const { type, uuid, sessionId, parentUuid, leafUuid } = fieldsOf(record);
    if (CHAIN_TYPES.has(type)) return typeof uuid === "string" && (sessionId !== undefined || parentUuid !== undefined);
    if (type === "file-history-snapshot" || type === "fork-context-ref" || isAgentMeta(record)) return true;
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

  ignores: (path) => /[0-9a-f]{12}[/\\]tool-results[/\\]|[/\\]memory[/\\].*\.md$|[/\\]sessions-index\.json$/.test(path),

  usualFolders: (env, home) => [`${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/projects`],

  read,
};

function isAgentMeta(record: unknown): boolean {
  const { agentType, type } = fieldsOf(record);
  return typeof agentType === "string" && type === undefined;
}

function read(notes: Notes): Reading {
  const threads = new Map<string, Thread>();
  const metas = new Map<string, AgentMeta>();

  /** Of two files of one conversation, such as a transcript and an older copy of it, the longer counts. */
  function keep(thread: Thread): void {
    if (thread.moments.length === 0) return notes.skip("files without a conversation");
    const key = `${thread.sessionId} ${thread.agentId ?? ""}`;
    const rival = threads.get(key);
    if (rival) notes.skip("repeated transcripts");
    if (!rival || rival.moments.length < thread.moments.length) threads.set(key, thread);
  }

  return {
    file(path) {
      let transcript: TranscriptReader | undefined;
      return {
        record(record, line) {
          if (transcript || !isAgentMeta(record))
            return (transcript ??= new TranscriptReader(path, notes, keep)).record(record, line);
          const { description, agentType, toolUseId, parentAgentId } = fieldsOf(record);
          metas.set(/agent-([\w-]+)\.meta\./.exec(path)?.[1] ?? path, {
            name: nameFrom(description),
            agentType: nameFrom(agentType),
            toolUseId: textOf(toolUseId),
            parentAgentId: textOf(parentAgentId),
          });
        },
        end: () => transcript?.end(),
      };
    },

    sessions() {
      const all = [...threads.values()];
      const owners: Owners = new Map();
      const mains = linkConversations(
        all.filter(({ agentId }) => agentId === undefined),
        owners,
      );
      const subagents = linkSubagents(
        mains,
        all.filter(({ agentId }) => agentId !== undefined),
        metas,
        owners,
        notes,
      );
      return [...mains.map(({ session }) => session), ...subagents];
    },
  };
}
