import { debtOf } from "../compile/succession";
import { keyOf, sameJson } from "../digest";
import type { Decided } from "../events/catalogue";
import type { Facts } from "../state/facts";
import { isLive } from "../state/kinds";
import { heirsOf, owedBy } from "../state/ledgers";
import type { CommitmentRow, IncarnationRow } from "../state/rows";
import { mark, marks } from "./marks";
import type { ObservationOf } from "./observations";
import { command, event, headOf, incarnationAt, marked, type Scene } from "./scene";

type Todo = ObservationOf<"todo">;

const DROPPED = "Dropped from the list.";

export const ownCommitmentId = (key: string): string => `todo-${keyOf(key).slice(0, 12)}`;

export function commitmentIdOf(facts: Facts, key: string): string {
  return facts.get("mark", marks.sameTodo(key))?.note ?? ownCommitmentId(key);
}

export function isNewTodo({ session, key, status }: Todo, { facts }: Scene): boolean {
  const commitment = facts.get("commitment", commitmentIdOf(facts, key));
  if (status === "open") return !commitment;
  return commitment?.status === "active" && (status === "completed" || !facts.get("mark", marks.dropped(session, key)));
}

export function recordTodo(todo: Todo, scene: Scene): Decided[] {
  const { facts, context } = scene;
  const head = headOf(scene);
  const doer = incarnationAt(facts, head, context.now);
  // The branch may have ended before its file was read. Its duties are then with those who took its place.
  const branches = heirsOf(facts, facts.need("branch", head.principal)).map(({ id }) => id);
  if (todo.status === "open") return open(todo, doer, branches, scene);

  const commitment = facts.need("commitment", commitmentIdOf(facts, todo.key));
  if (todo.status === "dropped") return drop(todo, commitment, doer, branches, scene);
  const because = "Marked as completed in the list.";
  return [
    event(scene, "commitment.settled", { id: commitment.id, status: "discharged", incarnationId: doer.id, because }),
  ];
}

function open({ key, text }: Todo, doer: IncarnationRow, [branch]: string[], scene: Scene): Decided[] {
  const { facts } = scene;
  if (!branch) return [];
  // A session that took over a list writes it out again, and may not hold the call that first listed the todo.
  const inherited = owedBy(facts, [branch]).find(
    ({ subject, incarnationId }) =>
      subject === text && facts.need("incarnation", incarnationId).transcriptId !== doer.transcriptId,
  );
  if (inherited) return [marked(scene, mark(marks.sameTodo(key), doer.id, inherited.id))];
  const promise = { id: ownCommitmentId(key), creditor: "user", subject: text, terms: text };
  return command(scene, { ...doer, principal: branch }, { type: "commitment.create", ...promise });
}

/** One branch's list cannot release what another branch still owes. */
function drop(
  todo: Todo,
  commitment: CommitmentRow,
  doer: IncarnationRow,
  branches: string[],
  scene: Scene,
): Decided[] {
  const others = commitment.debtors.filter((debtor) => !branches.includes(debtor));
  if (others.length === 0) {
    return [
      event(scene, "commitment.settled", {
        id: commitment.id,
        status: "released",
        incarnationId: doer.id,
        because: DROPPED,
      }),
    ];
  }
  const noted = marked(scene, mark(marks.dropped(todo.session, todo.key), doer.id));
  if (others.length === commitment.debtors.length) return [noted];
  const debts = [debtOf(commitment, others, "Another of its debtors dropped it from their list.")];
  return [event(scene, "commitment.moved", { debts }), noted];
}

/** A delegate hands back what it still owes when it ends, as any delegate does. */
export function recordClaim({ session, key }: ObservationOf<"claim">, scene: Scene): Decided[] {
  const { facts, context } = scene;
  const claimed = marks.claimed(session, key, context.now);
  const commitment = facts.get("commitment", commitmentIdOf(facts, key));
  const head = headOf(scene);
  if (facts.get("mark", claimed) || commitment?.status !== "active" || !isLive(head)) return [];
  const debts = [debtOf(commitment, [head.principal], `The task names ${head.name} as its owner.`)];
  const moved = sameJson(commitment.debtors, [head.principal]) ? [] : [event(scene, "commitment.moved", { debts })];
  return [...moved, marked(scene, mark(claimed, head.id))];
}
