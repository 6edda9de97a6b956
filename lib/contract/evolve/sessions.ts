import { LINEAGE_KEY } from "../state/kinds";
import type { Evolvers } from "./evolver";

export const sessionEvolvers: Evolvers<"project.joined" | "session.noted"> = {
  "project.joined"(facts, { data }) {
    facts.update("lineage", LINEAGE_KEY, { project: data });
  },

  "session.noted"(facts, { data: { startId, incarnationId, asked, gitBranches = [], lastRecordAt } }) {
    const { lineage } = facts;
    if (asked) facts.update("incarnation", startId, { asked });
    if (lastRecordAt) facts.update("incarnation", incarnationId, { lastRecordAt });
    // A fork's request stands in for a first session that is only mentioned. A subagent's is not a person's.
    const speaksForAll =
      startId === lineage.id || (!lineage.asked && facts.need("incarnation", startId).operation !== "delegate");
    facts.update("lineage", LINEAGE_KEY, {
      asked: (speaksForAll && asked) || lineage.asked,
      gitBranches: [...lineage.gitBranches, ...gitBranches],
      lastRecordAt: lastRecordAt && lastRecordAt > (lineage.lastRecordAt ?? "") ? lastRecordAt : lineage.lastRecordAt,
    });
  },
};
