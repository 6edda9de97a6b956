import { keyOf } from "../digest";
import type { Decided } from "../events/catalogue";
import type { NonEmpty } from "../lists";
import { joinProject } from "../projects/membership";
import type { Query } from "../state/missing";
import { recordAlerts } from "./alerts";
import { followRuntime } from "./connected";
import { describeSession } from "./descriptions";
import { recordEffect } from "./effects";
import { noteParentElsewhere } from "./links";
import { mark, marks } from "./marks";
import { recordNote } from "./notes";
import { TRAILER } from "./ids";
import type { Observation, ObservationOf } from "./observations";
import { headOf, incarnationAt, marked, markedIncarnation, type Scene } from "./scene";
import { recordSession } from "./sessions";
import { isLeftToTheGate, markUnderOwnKey, settleFromTranscript } from "../live/results";
import { isNewCompaction, isReported, recordCompaction, recordReported } from "./compactions";
import { goOn, recordEnd, recordRewind } from "./successions";
import { isNewTodo, ownCommitmentId, recordClaim, recordTodo } from "./todos";

/** A pure decision. Its events are applied before the next stage is asked, and none means that it is on record. */
export type RecordingStep = (scene: Scene) => Decided[];

export type Work = { session: string; at: string | undefined; stages: RecordingStep[] };

/** What each observation asks of the log. A run of alerts is taken as one, so that it changes its review once. */
export function workFor(observations: Observation[], connected: boolean): Work[] {
  const work: Work[] = [];
  let run: NonEmpty<ObservationOf<"alert">> | undefined;
  for (const observation of observations) {
    const { session, at } = observation;
    if (observation.type !== "alert") {
      run = undefined;
      work.push({ session, at, stages: connected ? connectedStagesOf(observation) : stagesOf(observation) });
    } else if (run?.[0].session === session && run[0].code === observation.code) {
      run.push(observation);
    } else {
      const alerts: NonEmpty<ObservationOf<"alert">> = (run = [observation]);
      work.push({ session, at, stages: [(scene) => recordAlerts(alerts, scene)] });
    }
  }
  return work;
}

const when =
  (isNew: (scene: Scene) => boolean, stage: RecordingStep): RecordingStep =>
  (scene) =>
    isNew(scene) ? stage(scene) : [];

const unmarked =
  (key: string) =>
  (scene: Scene): boolean =>
    !scene.facts.get("mark", key);

function stagesOf(seen: Exclude<Observation, { type: "alert" }>): RecordingStep[] {
  switch (seen.type) {
    case "session":
      return [
        (scene) => recordSession(seen, scene),
        (scene) => describeSession(seen, scene),
        (scene) => joinProject(seen, scene),
        (scene) => noteParentElsewhere(seen, scene),
      ];
    case "landmark": {
      const key = marks.landmark(seen.key);
      const place = (scene: Scene): string =>
        // A compaction's own record stands in the incarnation that it began, which a hook dates a little later.
        (
          markedIncarnation(scene.facts, marks.step(seen.key)) ??
          incarnationAt(scene.facts, headOf(scene), scene.context.now)
        ).id;
      return [when(unmarked(key), (scene) => [marked(scene, mark(key, place(scene), scene.sessionKey))])];
    }
    case "compaction":
      return [when((scene) => isNewCompaction(seen, scene), goOn), (scene) => recordCompaction(seen, scene)];
    case "compacted": {
      const isNew = (scene: Scene): boolean => !isReported(seen, scene);
      return [when(isNew, goOn), when(isNew, (scene) => recordReported(seen, scene))];
    }
    case "rewind": {
      const isNew = unmarked(marks.step(seen.key));
      return [when(isNew, goOn), when(isNew, (scene) => recordRewind(seen, scene))];
    }
    case "todo": {
      const isNew = (scene: Scene): boolean => isNewTodo(seen, scene);
      return [when(isNew, goOn), when(isNew, (scene) => recordTodo(seen, scene))];
    }
    case "effect": {
      const isActivity = (scene: Scene): boolean =>
        seen.action !== TRAILER.action && !scene.facts.get("effect", seen.key) && !isLeftToTheGate(seen, scene);
      return [
        when(isActivity, goOn),
        (scene) => settleFromTranscript(seen, scene),
        (scene) => markUnderOwnKey(seen, scene),
        (scene) => (isLeftToTheGate(seen, scene) ? [] : recordEffect(seen, headOf(scene), scene)),
      ];
    }
    case "claim":
      return [(scene) => recordClaim(seen, scene)];
    case "note":
      return [(scene) => recordNote(seen, scene)];
    case "end":
      return [(scene) => recordEnd(seen, scene)];
  }
}

/** A connected runtime records its own forks, resets and promises. What its history adds is its ungated tool calls. */
function connectedStagesOf(seen: Observation): RecordingStep[] {
  if (seen.type === "session") return [followRuntime];
  return seen.type === "effect" ? [followRuntime, (scene) => recordEffect(seen, headOf(scene), scene)] : [];
}

/** The rows that the most frequent observations read, so that a batch can load them in a few queries. */
export function rowsReadBy(seen: Observation, isGoverned: boolean): Query[] {
  if (seen.type === "effect") {
    return [
      { kind: "effect", key: seen.key },
      { kind: "act", key: keyOf(seen.action, seen.target) },
      ...(isGoverned ? [{ kind: "mark", key: marks.call(seen.call ?? seen.key) } as const] : []),
    ];
  }
  if (seen.type !== "todo") return [];
  return [
    { kind: "commitment", key: ownCommitmentId(seen.key) },
    { kind: "mark", key: marks.sameTodo(seen.key) },
  ];
}
