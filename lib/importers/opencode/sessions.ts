import { EXCERPT } from "@/lib/contract/recording/excerpt";
import type { Notes, Session } from "../format";
import { copiedStarts } from "../sessions/copied-starts";
import { subagentEnd } from "../sessions/subagent-end";
import { excerptOf } from "../texts";
import { type Spawn, type Timeline, timelineOf } from "./timeline";
import type { Item, Transcript } from "./transcript";

export function sessionsOf(transcripts: Map<string, Transcript>, notes: Notes): Session[] {
  const timelines = new Map<string, Timeline>();
  const sessions: Session[] = [];
  for (const { transcript, inherited: shared, from } of copiedStarts(transcripts.values())) {
    const { id, file, parent, title, agent, cwd, at, lastAt, items } = transcript;
    if (items.length === 0) {
      notes.skip("sessions with no message");
      continue;
    }
    // A copy keeps its times, so it is older than the session that holds it.
    const original = from && at && (items[0]?.at ?? at) < at ? from : undefined;
    const inherited = original ? shared : 0;
    const timeline = timelineOf(items, inherited);
    const asked = firstPrompt(items.slice(inherited));
    const folder = excerptOf(cwd);
    const session: Session = {
      id,
      transcriptId: id,
      name: title ?? excerptOf(asked ?? firstPrompt(items), EXCERPT.name),
      labels: parent ? { ...(agent && { agent }) } : { ...(folder && { cwd: folder }) },
      dutiesRecorded: timeline.dutiesRecorded,
      files: [file],
      steps: timeline.steps,
      at,
      lastAt,
      cwd,
      asked,
      promptedAt: items.flatMap((item) => (item.kind === "prompt" && item.at) || []),
    };
    if (parent) {
      const spawn = timelines.get(parent)?.spawns.get(id);
      const last = items.at(-1);
      const returned = (last?.kind === "reply" ? last.finished : undefined) ?? spawn?.returned;
      session.origin = { type: "delegate", session: parent };
      session.after = spawn?.after;
      session.steps = timeline.steps.concat(subagentEnd(returned, lastAt));
    } else if (original) {
      session.origin = { type: "fork", session: original.id, inferred: true };
      session.after = timelines.get(original.id)?.stepsUpTo.get(original.key);
    }
    timelines.set(id, timeline);
    sessions.push(session);
    for (const spawn of timeline.spawns.values())
      if (!transcripts.has(spawn.session)) sessions.push(withoutTranscript(spawn, session));
  }
  return sessions;
}

function firstPrompt(items: Item[]): string | undefined {
  for (const item of items) if (item.kind === "prompt") return item.words;
  return undefined;
}

/** An export holds one session, and only mentions its subagents. */
function withoutTranscript(spawn: Spawn, parent: Session): Session {
  const { session: id, name, asked, agent, at, after, returned, endedAt } = spawn;
  return {
    id,
    transcriptId: id,
    labels: agent ? { agent } : {},
    provisional: true,
    origin: { type: "delegate", session: parent.id },
    files: parent.files,
    cwd: parent.cwd,
    steps: subagentEnd(returned, endedAt),
    name,
    asked,
    at,
    after,
  };
}
