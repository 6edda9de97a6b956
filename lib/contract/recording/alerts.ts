import type { Decided } from "../events/catalogue";
import { unique, uniqueBy } from "../lists";
import { effectKeysOf } from "../live/results";
import { openAlert } from "../reviews/alerts";
import type { Facts } from "../state/facts";
import { each } from "../state/missing";
import { clipped, listed, quoted } from "../words";
import { mark, marks } from "./marks";
import type { AlertCode, ObservationOf } from "./observations";
import { event, headOf, incarnationAt, marked, type Scene } from "./scene";
import { commitmentIdOf } from "./todos";

type Code = AlertCode | "went-on-after-its-end";

const REFS_KEPT = 100;

const cited = (text: string): string => quoted(clipped(text, 80));

function actOf(facts: Facts, key: string): string {
  const effect = facts.get("effect", key);
  return effect ? `${effect.action} ${cited(effect.target)}` : cited(key);
}

function writeOf(facts: Facts, key: string): string {
  const effect = facts.get("effect", key);
  if (!effect) return cited(key);
  const { name } = facts.need("incarnation", effect.incarnationId);
  return `${cited(name)} to ${cited(effect.target)} at ${effect.occurredAt.slice(0, 19).replace("T", " ")} UTC`;
}

const ALERTS: Record<Code, { subject(facts: Facts, ref: string): string; message(what: string): string }> = {
  "effect-survived-rewind": {
    subject: actOf,
    message: (what) =>
      `A rewind made the agent forget ${what}. Check whether that was undone: the rewind alone may not have.`,
  },
  "effect-repeated": {
    subject: actOf,
    message: (what) =>
      `After a rewind, the agent did again what it had already done: ${what}. Check that twice did no harm.`,
  },
  "todo-lost": {
    subject: (facts, id) => cited(facts.get("commitment", id)?.terms ?? id),
    message: (what) =>
      `The todo list lost ${what} across a compaction or a rewind. Unless that was only reworded, nobody is seeing to it.`,
  },
  "work-overlapped": {
    subject: writeOf,
    message: (what) =>
      `Agents that ran at the same time wrote to the same file: ${what}. Check that neither undid the other's work.`,
  },
  "went-on-after-its-end": {
    subject: (facts, id) => cited(facts.get("incarnation", id)?.name ?? id),
    message: (what) =>
      `The transcript of ${what} went on after it was ended here. Stop that session, or give it its duties.`,
  },
};

/** A lineage has at most one open alert of each code, which takes in whatever more comes. */
export function raise(scene: Scene, code: Code, incarnationId: string, added: string[]): Decided[] {
  const { facts, context } = scene;
  const latest = facts.get("review", facts.get("mark", marks.alert(code))?.note ?? "");
  const open = latest?.status === "open" ? latest : null;
  const all = unique([...(open?.alert?.refs ?? []), ...added]);
  const refs = all.slice(0, REFS_KEPT);
  if (refs.length === open?.alert?.refs.length) return [];

  const subjects = unique(each(refs, (ref) => ALERTS[code].subject(facts, ref)));
  const message = ALERTS[code].message(listed(subjects)) + (refs.length === REFS_KEPT ? " The list stops at 100." : "");
  const alert = { code, message, incarnationId: open?.alert?.incarnationId ?? incarnationId, refs };
  if (open) return [event(scene, "alert.updated", { id: open.id, alert })];
  const opened = openAlert(context, alert);
  return [opened, marked(scene, mark(marks.alert(code), incarnationId, opened.data.id))];
}

/** Takes a run of one session's alerts of one code. Each is raised once, even after it has been acknowledged. */
export function recordAlerts(alerts: [ObservationOf<"alert">, ...ObservationOf<"alert">[]], scene: Scene): Decided[] {
  const { facts, context } = scene;
  const [{ code }] = alerts;
  const fresh = each(
    uniqueBy(alerts, ({ key }) => key),
    (alert) => (facts.get("mark", marks.alerted(code, alert.key)) ? [] : [alert]),
  ).flat();
  if (fresh.length === 0) return [];
  const { id } = incarnationAt(facts, headOf(scene), context.now);
  const keys = fresh.flatMap((alert) => (alert.with ? [alert.with, alert.key] : [alert.key]));
  const refs =
    code === "todo-lost"
      ? each(keys, (key) => commitmentIdOf(facts, key))
      : each(keys, (key) => effectKeysOf(key, scene)).flat();
  return [
    ...raise(scene, code, id, refs),
    marked(scene, ...fresh.map(({ key }) => mark(marks.alerted(code, key), id))),
  ];
}
