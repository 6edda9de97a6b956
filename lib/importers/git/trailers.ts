import { safeId, subagentSession } from "@/lib/contract/recording/ids";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import { maskSecrets } from "@/lib/contract/recording/secrets";
import { ID_SHAPE } from "@/lib/contract/id-shape";
import { undated } from "../sessions/session-id";

export const SESSION_TRAILER = "Agent-Session";
/** On the next line: which of that session's subagents it was, where they share its transcript id. */
export const SUBAGENT_TRAILER = "Agent-Subagent";
/** On the next line: the session for which that one works, where a subagent has a transcript id of its own. */
export const PARENT_TRAILER = "Agent-Parent";

/** An agent, as its trailers name it. */
export type Signature = { transcriptId: string; subagent?: string; parent?: string };

export type Delegate = Pick<ObservationOf<"session">, "transcriptId" | "key" | "origin">;

/** What a commit message says of the agents that wrote it. */
export type Claims = {
  /** As they are spelt. `sessionsNamed` gives their sessions. */
  transcriptIds: string[];
  /** Those of them that are subagents, under the ids that their transcripts' importers give them. */
  delegates: Map<string, Delegate>;
  /** What other `<Tool>-Session` keys name. Each may be anything, so it counts only if it is a session on record. */
  mentions: string[];
  /** Entire's checkpoints, which lead to sessions. */
  checkpoints: string[];
  /** It names a session, a checkpoint, or just a product. */
  byAgent: boolean;
};

const ID_KEYS = [SESSION_TRAILER, "Officer-Session", "Copilot-Session", "Entire-Session", "Replit-Commit-Session-Id"];
const URL_KEYS = ["Agent-Logs-Url", "Amp-Thread-ID", "Claude-Session"];
const KEYS = [...ID_KEYS, ...URL_KEYS].join("|");

// A squash indents trailers, puts bullets before them, or runs them into one line, and git's own parser misses those.
const TRAILER = new RegExp(`(?<![\\w-])(${KEYS}|[a-z][\\w-]{0,40}-Session(?:-?Id|-Url)?) ?:[ \\t]*(\\S+)`, "gi");
const KNOWN_KEY = new RegExp(`^(?:${KEYS})$`, "i");
const CHECKPOINT = /(?<![\w-])Entire-Checkpoint ?:[ \t]*([0-9a-z]{8,40})(?![\w-])/gi;
const DELEGATION = new RegExp(`^[\\s*>-]*(?:${SUBAGENT_TRAILER}: *(\\S+)|${PARENT_TRAILER}: *(\\S+))\\s*$`, "i");
const MARGIN = /^[\s*>-]*$/;
const UNMISTAKABLE = /^https?:\/\/|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const NO_ID = /^(?:none|null|undefined|unknown|n-a|todo|tbd)$/i;

const CREDIT = /^[\s*>-]*(co-authored-by|assisted-by) ?:[ \t]*(\S.*)/i;
/** Several products have a person's name, so those are known by their address or their model. */
const PRODUCT = new RegExp(
  [
    "noreply@(?:anthropic|openai)\\.com|@(?:ampcode\\.com|aider\\.chat|all-hands\\.dev|opencode\\.ai)",
    "cursoragent@|devin-ai|google-labs-jules|factory-droid|gemini-(?:cli|code-assist)|amazon-q-developer",
    "\\b(?:copilot|codex|chatgpt|openhands|aider|qwen-coder|replit agent|cursor agent|gpt-\\d)",
    "^claude(?: (?:code|opus|sonnet|haiku)\\b|\\[bot\\]|\\s*$)",
  ].join("|"),
  "i",
);
const LONGEST_LINE = 4000;

export function claimsIn(message: string): Claims {
  const transcriptIds = new Set<string>();
  const mentions = new Set<string>();
  const checkpoints = new Set<string>();
  let credited = false;
  const delegates = new Map<string, Delegate>();
  const lines = message.split(/\r\n?|\n/);
  for (const [number, whole] of lines.entries()) {
    if (!whole.includes(":")) continue;
    const line = whole.slice(0, LONGEST_LINE);
    for (const { 0: trailer, 1: key = "", 2: value = "", index } of line.matchAll(TRAILER)) {
      const alone = MARGIN.test(line.slice(0, index)) && !line.slice(index + trailer.length).trim();
      // Prose about a trailer is not one.
      if (!alone && !UNMISTAKABLE.test(value)) continue;
      const isKnown = KNOWN_KEY.test(key);
      // Some tools put the agent's name before its id, as in claude_code:<id>.
      for (const spelling of isKnown ? [value] : [value, value.replace(/^[\w-]+[:/](?!\/)/, "")]) {
        const transcriptId = transcriptIdIn(spelling);
        if (!transcriptId) continue;
        const { session, delegate } = signerOf({
          transcriptId: structuredClone(transcriptId),
          ...(isKnown && delegationIn(lines[number + 1] ?? "")),
        });
        (isKnown ? transcriptIds : mentions).add(session);
        if (delegate) delegates.set(session, delegate);
      }
      credited ||= isKnown;
    }
    for (const [, checkpoint = ""] of line.matchAll(CHECKPOINT)) checkpoints.add(structuredClone(checkpoint));
    const [, key, who = ""] = CREDIT.exec(line) ?? [];
    if (key && (key.toLowerCase() === "assisted-by" || PRODUCT.test(who))) credited = true;
  }
  return {
    transcriptIds: [...transcriptIds],
    delegates,
    mentions: [...mentions],
    checkpoints: [...checkpoints],
    byAgent: credited || checkpoints.size > 0,
  };
}

function delegationIn(line: string): Omit<Signature, "transcriptId"> {
  const [, subagent, parent] = DELEGATION.exec(line.slice(0, LONGEST_LINE)) ?? [];
  return structuredClone({ subagent: subagent && transcriptIdIn(subagent), parent: parent && transcriptIdIn(parent) });
}

/** The session that a signature stands for, and where it belongs if it is a subagent's. */
export function signerOf({ transcriptId, subagent, parent }: Signature): { session: string; delegate?: Delegate } {
  const under = (session: string): Delegate => ({ transcriptId, origin: { type: "delegate", session } });
  if (subagent)
    return {
      session: subagentSession(transcriptId, subagent),
      delegate: { ...under(transcriptId), key: safeId(subagent) },
    };
  return { session: transcriptId, delegate: parent && parent !== transcriptId ? under(parent) : undefined };
}

/** Each session, with the spelling that names it: the plain one if there are several. A commit's key comes from that. */
export function sessionsNamed(spellings: string[]): Map<string, string> {
  const named = new Map<string, string>();
  for (const spelling of spellings) {
    const session = undated(spelling);
    if (session === spelling || !named.has(session)) named.set(session, spelling);
  }
  return named;
}

/** The value itself, or the end of a hosted session's address. */
export function transcriptIdIn(value: string): string | undefined {
  const bare = value.replace(/[.,;)]+$/, "");
  const end = URL.canParse(bare) && /^https?:/i.test(bare) ? new URL(bare).pathname.split("/").findLast(Boolean) : bare;
  return end && ID_SHAPE.test(end) && !NO_ID.test(end) && maskSecrets(end) === end ? end : undefined;
}
