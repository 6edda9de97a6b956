// The ways in which a transcript learns that work in the background has ended.
import { type Fields, fieldsOf, textOf } from "../fields";
import { compare } from "../weave";

/** `id` is that of an agent, a task or a call, or a teammate's name. */
export type Notice = { id: string; at: string | undefined; returned: boolean };

const STILL_AT_WORK = /^(?:running|pending|in_progress)$/;
const SHUT_DOWN = /<teammate-message teammate_id="([^"]{1,100})"[^>]{0,300}>\s*\{"type":"shutdown_approved"/g;
/** An id of this length is unique in the world, so its notice counts in a fork's transcript too. */
const UNIQUE_LENGTH = 16;

function notice(id: string | undefined, status: unknown, at: string | undefined): Notice[] {
  if (!id || STILL_AT_WORK.test(textOf(status) ?? "")) return [];
  return [{ id: structuredClone(id), at, returned: status === undefined || status === "completed" }];
}

function noticesInTags(text: string, at: string | undefined): Notice[] {
  const start = text.slice(0, 1000);
  const status = /<status>(\w+)</.exec(start)?.[1];
  const ids = start.split("<status>", 1)[0]?.matchAll(/<(?:task[-_]id|tool-use-id)>([\w-]+)</g) ?? [];
  return [...ids].flatMap(([, id]) => notice(id, status, at));
}

export function noticesInMessage(text: string, at: string | undefined): Notice[] {
  if (text.startsWith("<teammate-message"))
    return [...text.matchAll(SHUT_DOWN)].flatMap(([, name]) => notice(name, "completed", at));
  if (!/^\s*<(?:task-notification|system-reminder)>/.test(text)) return [];
  return text
    .split("<task-notification>")
    .slice(1)
    .flatMap((one) => noticesInTags(one, at));
}

/** The results of `TaskOutput`, of the older `AgentOutputTool`, of `TaskStop` and of a skill that ran as a subagent. */
export function noticesInResult(text: string, details: Fields, at: string | undefined): Notice[] {
  if (details.retrieval_status !== undefined) {
    const { task_id: id, status } = fieldsOf(details.task);
    const agents = Object.entries(fieldsOf(details.agents));
    return [
      ...notice(textOf(id), status ?? "running", at),
      ...agents.flatMap(([agentId, agent]) => notice(agentId, fieldsOf(agent).status ?? "running", at)),
    ];
  }
  if (text.startsWith("<retrieval_status>success")) return noticesInTags(text, at);
  if (details.status === "forked" && !details.background) return notice(textOf(details.agentId), "completed", at);
  return notice(/^(?:\{"message":")?Successfully stopped task: ([\w-]{1,100})/.exec(text)?.[1], "stopped", at);
}

export class Notices {
  private readonly byId = new Map<string, Notice[]>();

  add(sessionId: string, notices: Notice[]): void {
    for (const one of notices) {
      const key = keyFor(sessionId, one.id);
      if (!this.byId.get(key)?.push(one)) this.byId.set(key, [one]);
    }
  }

  /** The first since an agent last worked, as one that is sent back to work ends again. Failing that, the latest. */
  find(sessionId: string, ids: (string | undefined)[], since: string | undefined): Notice | undefined {
    const all = ids
      .flatMap((id) => (id && this.byId.get(keyFor(sessionId, id))) || [])
      .sort((a, b) => compare(a.at, b.at) || Number(b.returned) - Number(a.returned));
    return all.find(({ at }) => compare(at, since) >= 0) ?? all.at(-1);
  }
}

const keyFor = (sessionId: string, id: string): string =>
  id.length >= UNIQUE_LENGTH && /\d/.test(id) ? id : `${sessionId} ${id}`;
