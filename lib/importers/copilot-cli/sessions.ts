import { EXCERPT } from "@/lib/contract/recording/excerpt";
import { subagentSession } from "@/lib/contract/recording/ids";
import type { Notes, Session } from "../format";
import { copiedStarts } from "../sessions/copied-starts";
import { subagentEnd } from "../sessions/subagent-end";
import { excerptOf } from "../texts";
import { type Timeline, timelineOf } from "./timeline";
import type { Item, Transcript } from "./transcript";

export function sessionsOf(transcripts: Map<string, Transcript>, notes: Notes): Session[] {
  const timelines = new Map<string, Timeline>();
  const sessions: Session[] = [];
  for (const { transcript, inherited, from } of copiedStarts([...transcripts.values(), ...originalsOf(transcripts)])) {
    const { file, items, ...described } = transcript;
    if (items.length === 0) {
      notes.skip("sessions with no message");
      continue;
    }
    const timeline = timelineOf(items, inherited, notes);
    const { log, asked } = timeline.main;
    const folder = excerptOf(transcript.cwd);
    const session: Session = {
      ...described,
      transcriptId: transcript.id,
      name: excerptOf(asked ?? items.find((item) => item.kind === "prompt")?.words, EXCERPT.name),
      labels: folder ? { cwd: folder } : {},
      dutiesRecorded: log.dutiesRecorded,
      files: [file],
      steps: log.steps,
      asked,
    };
    // A rewind can take a fork's notice away.
    const stated = noticeOf(transcript.id, items)?.from;
    const parent = stated ?? from?.id;
    if (parent) {
      session.origin = { type: "fork", session: parent, inferred: stated ? undefined : true };
      session.after = timelines.get(parent)?.stepsUpTo.get(from?.key ?? "");
    }
    timelines.set(transcript.id, timeline);
    sessions.push(session);
    for (const subagent of subagentsOf(session, timeline)) sessions.push(subagent);
  }
  return sessions;
}

function noticeOf(id: string, items: Item[]): (Item & { kind: "fork" }) | undefined {
  return items.filter((item) => item.kind === "fork").find(({ to }) => to === id);
}

/** The sessions that were forked and are not here, as far as their longest copy has them. */
function originalsOf(transcripts: Map<string, Transcript>): Iterable<Transcript> {
  const originals = new Map<string, Transcript>();
  for (const copy of transcripts.values()) {
    for (const [index, item] of copy.items.entries()) {
      if (item.kind !== "fork" || transcripts.has(item.from)) continue;
      if (index <= (originals.get(item.from)?.items.length ?? 0)) continue;
      const items = copy.items.slice(0, index);
      const at = (noticeOf(item.from, items) ?? items[0])?.at;
      originals.set(item.from, { ...copy, id: item.from, at, lastAt: items.at(-1)?.at, items, provisional: true });
    }
  }
  return originals.values();
}

function subagentsOf({ id, files, cwd, repository, provisional }: Session, { subagents }: Timeline): Session[] {
  return Array.from(subagents.values(), ({ spawn, log, asked, lastAt, after, returned, promptedAt }) => ({
    id: subagentSession(id, spawn.subagent),
    name: spawn.name ?? excerptOf(asked, EXCERPT.name),
    labels: { ...(spawn.role && { agent: spawn.role }) },
    origin: {
      type: "delegate",
      session: spawn.agent && subagents.has(spawn.agent) ? subagentSession(id, spawn.agent) : id,
    },
    key: spawn.key,
    at: spawn.at,
    dutiesRecorded: log.dutiesRecorded,
    steps: log.steps.concat(subagentEnd(returned, lastAt)),
    promptedAt,
    after,
    asked,
    lastAt,
    files,
    cwd,
    repository,
    provisional,
  }));
}
