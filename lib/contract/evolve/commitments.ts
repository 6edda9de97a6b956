import type { Placed } from "../events/catalogue";
import type { Debt } from "../events/operation-event";
import type { MutableFacts } from "../state/facts";
import { LINEAGE_KEY } from "../state/kinds";
import { each } from "../state/missing";
import { causeOf, type Evolvers } from "./evolver";
import { noteOutcome } from "./reviews";

export function applyDebts(facts: MutableFacts, event: Placed, debts: readonly Debt[]): void {
  each(debts, ({ commitment, holding, debtors, undecidedIn, because }) =>
    facts.update("commitment", commitment, { holding, debtors, undecidedIn, cause: causeOf(event, because) }),
  );
}

export const commitmentEvolvers: Evolvers<
  "commitment.made" | "commitment.moved" | "commitment.settled" | "commitment.reopened"
> = {
  "commitment.made"(facts, event) {
    const { branch, ...promise } = event.data;
    facts.add("commitment", {
      ...promise,
      seq: event.seq,
      status: "active",
      holding: "branch",
      debtors: [branch],
      madeBy: branch,
      createdAt: event.occurredAt,
      undecidedIn: null,
      contestedIn: [],
      reconciledAt: [],
      cause: causeOf(event, "Promised."),
    });
    if (!facts.lineage.dutiesRecorded) facts.update("lineage", LINEAGE_KEY, { dutiesRecorded: true });
  },

  "commitment.moved"(facts, event) {
    applyDebts(facts, event, event.data.debts);
    noteOutcome(facts, event.data.reviewId);
  },

  "commitment.settled"(facts, event) {
    const { id, status, because, reviewId } = event.data;
    facts.update("commitment", id, { status, undecidedIn: null, cause: causeOf(event, because) });
    noteOutcome(facts, reviewId);
  },

  "commitment.reopened"(facts, event) {
    facts.update("commitment", event.data.commitment, { status: "active" });
    applyDebts(facts, event, [event.data]);
  },
};
