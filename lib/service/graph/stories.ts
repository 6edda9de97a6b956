import type { Story, StoryStep } from "@/lib/api/schemas/story";
import type { Caller } from "@/lib/contract/caller";
import { keyOf } from "@/lib/contract/digest";
import { showCommitment, showEffect } from "@/lib/contract/manifest";
import { Refusal } from "@/lib/contract/refusal";
import type { Cause } from "@/lib/contract/schema/manifest";
import type { Facts } from "@/lib/contract/state/facts";
import { groups, preferenceKey } from "@/lib/contract/state/kinds";
import { findCommitment, findEffect, findIncarnation } from "@/lib/contract/state/lookup";
import { each } from "@/lib/contract/state/missing";
import type { BranchRow, CommitmentRow, EffectRow, IncarnationRow, PreferenceRow } from "@/lib/contract/state/rows";
import { clipped, showValue } from "@/lib/contract/words";
import { parseSubject, type Subject } from "@/lib/layout/subject";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { placedAt } from "@/lib/store/log/erased";
import { read } from "../access";
import { standingFor, settlerOf } from "../holders";

export type StoryQuery = { about: string; scope?: string; incarnation?: string; asOf?: number };

/** A story is told backwards, one look-up a step. Past this many it goes straight to the beginning. */
const MOST_STEPS = 20;

const stepOf = (cause: Cause, incarnations: string[], detail: string | null = null): StoryStep => ({
  ...cause,
  incarnations,
  detail: detail && clipped(detail, 200),
  afterGap: false,
});

/** Whoever was running on the branches just after an event. */
const standingAt = (reader: LineageReader, seq: number, branches: string[]): Promise<string[]> =>
  askAsOf(reader, seq, (facts) => standingFor(facts, branches));

const ENDINGS = { discharged: "kept", violated: "broken", released: "released" };

async function promiseStep(reader: LineageReader, row: CommitmentRow): Promise<StoryStep> {
  const { cause, seq, incarnationId, debtors, status, holding, creditor } = row;
  if (cause.seq === seq) return stepOf(cause, [incarnationId], `to ${creditor}`);
  const settler = await settlerOf(reader, row);
  const holders = settler ? [settler] : holding === "service" ? debtors : await standingAt(reader, cause.seq, debtors);
  return stepOf(cause, holders, status !== "active" ? ENDINGS[status] : holding === "shared" ? "shared" : null);
}

async function askAsOf<T>(reader: LineageReader, seq: number, ask: (facts: Facts) => T): Promise<T> {
  return (await reader.asOf(seq)).ask(ask);
}

async function causeAt({ tx, lineageId }: LineageReader, seq: number, because: string): Promise<Cause> {
  const { occurredAt: at, actor: by } = await placedAt(tx, lineageId, seq);
  return { seq, at, by, because };
}

/** Follows `earlier` from the latest state, and gives the steps oldest first, after those of the beginning if it was not reached. */
async function walkBack<State>(
  latest: State | null,
  walk: {
    step(state: State): StoryStep | Promise<StoryStep>;
    earlier(state: State): Promise<State | null>;
    beginning?(): Promise<State>;
  },
): Promise<StoryStep[]> {
  const steps: StoryStep[] = [];
  let state = latest;
  for (; state && steps.length < MOST_STEPS; state = await walk.earlier(state)) steps.unshift(await walk.step(state));
  const [oldest] = steps;
  if (!state || !oldest) return steps;
  const beginning = walk.beginning && (await walk.step(await walk.beginning()));
  oldest.afterGap = beginning?.seq !== (await walk.step(state)).seq;
  return beginning ? [beginning, ...steps] : steps;
}

/** Why a commitment, preference, effect or grant is where it is: the chain of facts back to where it began. */
export function getStory(caller: Caller, lineageId: string, query: StoryQuery): Promise<Story> {
  return read(caller, lineageId, async (present) => {
    const then = query.asOf ? await present.asOf(query.asOf) : present;
    const { incarnation: id } = query;
    const holder = id ? await then.ask((facts) => findIncarnation(facts, id, "incarnation")) : null;
    const reader = holder?.endedSeq ? await then.asOf(holder.endedSeq - 1) : then;

    const subject = parseSubject(query.about, query.scope);
    const story = await (subject ? TELLERS[subject.kind](reader, subject, holder) : authorityStory(reader, holder));
    const last = story.steps.at(-1);
    if (!holder || !last || holder.seq <= last.seq || holder.status === "passive") return story;
    const carried = await causeAt(reader, holder.seq, `Carried on unchanged, as far as this ${holder.operation}.`);
    return { ...story, steps: [...story.steps, stepOf(carried, [holder.id])] };
  });
}

type Teller = (reader: LineageReader, subject: Subject, holder: IncarnationRow | null) => Promise<Story>;

const TELLERS: Record<Subject["kind"], Teller> = {
  async commitment(reader, { ref }) {
    const latest = await reader.ask((facts) => findCommitment(facts, ref, "about"));
    const steps = await walkBack<CommitmentRow>(latest, {
      step: (row) => promiseStep(reader, row),
      earlier: ({ cause }) => askAsOf(reader, cause.seq - 1, (facts) => facts.get("commitment", ref)),
      beginning: () => askAsOf(reader, latest.seq, (facts) => facts.need("commitment", ref)),
    });
    return { title: latest.terms, steps, commitment: showCommitment(latest) };
  },

  async effect(reader, { ref }) {
    const latest = await reader.ask((facts) => findEffect(facts, ref, "about"));
    const steps = await walkBack<EffectRow>(latest, {
      step: ({ cause, incarnationId, status }) => stepOf(cause, [incarnationId], status),
      earlier: ({ cause }) => askAsOf(reader, cause.seq - 1, (facts) => facts.get("effect", ref)),
      beginning: () => askAsOf(reader, latest.seq, (facts) => facts.need("effect", ref)),
    });
    return { title: `${latest.action}: ${latest.target}`, steps, effect: showEffect(latest) };
  },

  async preference(reader, { ref, scope }, holder) {
    const topic = keyOf(ref, scope);
    const heldBy = (facts: Facts, branches: string[]): PreferenceRow[] =>
      each(branches, (branch) => facts.get("preference", preferenceKey(branch, topic)) ?? []).flat();
    const held = await reader.ask((facts) =>
      heldBy(facts, holder ? [holder.principal] : facts.keysIn(groups.liveBranches)),
    );
    const latest = held.sort((a, b) => b.cause.seq - a.cause.seq)[0];
    if (!latest)
      throw new Refusal(
        "not-found",
        `about: ${holder ? `'${holder.id}' has no` : "no live branch has a"} preference on '${ref}'.`,
      );

    const { cause, assertions, values } = latest;
    const inherited = (row?: PreferenceRow): PreferenceRow | null => (row && row.seq > cause.seq ? row : null);
    const founderOf = (row: PreferenceRow): Promise<IncarnationRow> =>
      reader.ask((facts) => facts.need("incarnation", row.branch));
    const inheritances = await walkBack(inherited(latest), {
      step: async (row) =>
        stepOf(await causeAt(reader, row.seq, `Inherited at this ${(await founderOf(row)).operation}.`), [row.branch]),
      async earlier(row) {
        const { parents } = await founderOf(row);
        const sides = await askAsOf(reader, row.seq - 1, (facts) =>
          heldBy(
            facts,
            facts.needAll("incarnation", parents).map(({ principal }) => principal),
          ),
        );
        return inherited(sides.find((side) => side.cause.seq === cause.seq));
      },
    });

    const steps: StoryStep[] = [];
    for (const { seq, incarnationId, value, reason, evidence } of assertions.slice(-MOST_STEPS)) {
      const because = `Asserted: ${reason}${evidence ? ` (evidence: ${evidence})` : ""}`;
      steps.push(stepOf(await causeAt(reader, seq, because), [incarnationId], showValue(value)));
    }
    if (!assertions.some(({ seq }) => seq === cause.seq)) {
      const merge = await placedAt(reader.tx, reader.lineageId, cause.seq);
      const children = merge.type === "operation.committed" ? merge.data.children.map(({ id }) => id) : [];
      steps.push(stepOf(cause, children, values.map(showValue).join(" or ")));
    }
    return { title: ref, steps: [...steps, ...inheritances] };
  },
};

type Granted = BranchRow & { grant: NonNullable<BranchRow["grant"]> };

const isGranted = (branch: BranchRow | null): branch is Granted => Boolean(branch?.grant);

/** Where a merge pooled several grants, the story follows the widest. */
async function authorityStory(reader: LineageReader, holder: IncarnationRow | null): Promise<Story> {
  if (!holder) throw new Refusal("invalid-request", "incarnation: is required, to say whose authority is meant.");
  const latest = await reader.ask((facts) => facts.need("branch", holder.principal));
  const before = (facts: Facts, { id }: BranchRow, parents: string[]): Granted | null => {
    const itself = facts.get("branch", id);
    const sources = itself
      ? [itself]
      : each(facts.needAll("incarnation", parents), ({ principal }) => facts.need("branch", principal));
    return sources.filter(isGranted).sort((a, b) => b.grant.scopes.length - a.grant.scopes.length)[0] ?? null;
  };
  const root = await reader.ask((facts) => facts.need("incarnation", reader.lineageId));
  const first = await askAsOf(reader, root.seq, (facts) => facts.need("branch", root.principal));

  const steps = await walkBack(isGranted(latest) ? latest : null, {
    step: async ({ id, grant }) =>
      stepOf(
        grant.cause,
        await standingAt(reader, grant.cause.seq, [id]),
        grant.revoked ? "revoked" : grant.scopes.join(", ") || "no scopes",
      ),
    async earlier(branch) {
      const { parents } = await reader.ask((facts) => facts.need("incarnation", branch.id));
      return askAsOf(reader, branch.grant.cause.seq - 1, (facts) => before(facts, branch, parents));
    },
    beginning: isGranted(first) ? async () => first : undefined,
  });
  return { title: latest.grant?.scopes.join(", ") ?? "No grant", steps };
}
