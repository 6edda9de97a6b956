import type { Decided } from "../events/catalogue";
import type { Ruling } from "../events/operation-event";
import { bySeq, groupBy, uniqueBy } from "../lists";
import { showCommitment } from "../manifest";
import { Refusal } from "../refusal";
import type { Resolution } from "../schema/operations";
import type { Finding } from "../schema/plan";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { owedByService } from "../state/ledgers";
import { each, together } from "../state/missing";
import type { CommitmentRow } from "../state/rows";
import { counted, listed, quoted } from "../words";
import type { CompileContext } from "./draft";
import { finding, sideOf } from "./findings";
import { resolver, type Question } from "./question";
import type { Standing } from "./standing";

export type Clash = Question & { members: CommitmentRow[]; drops: Decided[]; rulings: Ruling[]; objections: Refusal[] };

/** Made on different branches, and not yet weighed against each other by a merge or a reviewer. */
export function areUnreconciled(a: CommitmentRow, b: CommitmentRow): boolean {
  return a.madeBy !== b.madeBy && !a.reconciledAt.some((merge) => b.reconciledAt.includes(merge));
}

/** For two commitments with one subject, or with none and one creditor. */
function clash(a: CommitmentRow, b: CommitmentRow): boolean {
  if (!areUnreconciled(a, b)) return false;
  if (a.subject !== null) return a.creditor === b.creditor || a.exclusive || b.exclusive;
  return a.terms !== b.terms;
}

function clashingSets(commitments: readonly CommitmentRow[]): [about: string, members: CommitmentRow[]][] {
  const comparable = commitments.filter(
    (row) => row.subject !== null || (row.consequential && row.status === "active"),
  );
  const sets = groupBy(comparable, (row) =>
    row.subject === null ? `creditor ${row.creditor}` : `subject ${row.subject}`,
  );
  return [...sets].flatMap(([about, rows]) => {
    const members = rows.filter((row) => rows.some((other) => clash(row, other)));
    return members.length > 0 ? [[about, members]] : [];
  });
}

function clashFinding(facts: Facts, parents: readonly Standing[], about: string, members: CommitmentRow[]): Finding {
  const ref = about.slice(about.indexOf(" ") + 1);
  const sides = each(members, (row) => {
    const holder = parents.find(({ branch }) => row.holding === "branch" && row.debtors.includes(branch.id));
    return {
      ...sideOf(holder?.incarnation ?? facts.need("incarnation", row.incarnationId)),
      commitment: showCommitment(row),
    };
  });
  const promises = members.map(
    ({ terms, status }) => quoted(terms) + (status === "discharged" ? " (already kept)" : ""),
  );
  const message = `${counted(members.length, "promise")} ${about.startsWith("subject") ? "about" : "to"} ${ref} clash: ${listed(promises)}.`;
  return finding("commitment-conflict", ref, message, sides, [about]);
}

function resolve(
  asked: Finding,
  members: CommitmentRow[],
  resolution: Resolution | undefined,
  { childId, lineageId }: { childId: string; lineageId: string },
  context: CompileContext,
): Clash {
  const active = members.filter(({ status }) => status === "active");
  const ruling = (key: string, disposition: Ruling["disposition"], because: string): Ruling => ({
    kind: "commitment",
    key,
    disposition,
    because,
  });
  if (!resolution?.drop) {
    const rulings = active.map(({ id }) => ruling(id, "suspended", "It clashes with another branch's promise."));
    return { finding: asked, because: null, members, drops: [], rulings, objections: [] };
  }

  const actor = resolver(context, asked.id);
  const droppable = ({ commitment, lineage = lineageId }: { commitment: string; lineage?: string }): boolean =>
    lineage === lineageId && active.some(({ id }) => id === commitment);
  const drops = resolution.drop.filter(droppable);
  const objections = resolution.drop
    .filter((drop) => !droppable(drop))
    .map(({ commitment }) => {
      const code = members.some(({ id, status }) => id === commitment && status !== "active")
        ? "commitment-settled"
        : "invalid-request";
      return new Refusal(
        code,
        `resolutions: '${commitment}' is not an active commitment in this clash. Take it out of 'drop'.`,
      );
    });
  return {
    finding: asked,
    because: `Settled by ${actor.name}: ${resolution.reason}`,
    members,
    objections,
    rulings: active.map(({ id }) => {
      const drop = drops.find(({ commitment }) => commitment === id);
      return drop
        ? ruling(id, "rejected", `Dropped as ${drop.as}: ${resolution.reason}`)
        : ruling(id, "inherited", `Kept despite a clash: ${resolution.reason}`);
    }),
    drops: drops.map(({ commitment, as, evidence }) => ({
      type: "commitment.settled",
      actor,
      data: {
        id: commitment,
        status: as,
        incarnationId: childId,
        because: evidence ?? resolution.reason,
        reviewId: context.review?.row.id,
      },
    })),
  };
}

export function mergeCommitments(
  facts: Facts,
  parents: readonly Standing[],
  merge: { divergence: number; resolutions: Map<string, Resolution>; childId: string },
  context: CompileContext,
): Clash[] {
  const others = together(
    () => owedByService(facts),
    () => facts.rowsIn(groups.discharged, { after: merge.divergence }),
  );
  const pool = uniqueBy([...parents.flatMap(({ commitments }) => commitments), ...others.flat()], ({ id }) => id);
  return each(clashingSets(pool.sort(bySeq)), ([about, members]) => {
    const asked = clashFinding(facts, parents, about, members);
    return resolve(asked, members, merge.resolutions.get(asked.id), { ...merge, lineageId: facts.lineageId }, context);
  });
}
