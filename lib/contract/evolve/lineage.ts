import { LINEAGE_KEY } from "../state/kinds";
import { each } from "../state/missing";
import type { Evolvers } from "./evolver";

export const lineageEvolvers: Evolvers<
  | "lineage.started"
  | "lineage.described"
  | "source.marked"
  | "lineage.archived"
  | "policy.published"
  | "identity.revised"
> = {
  "lineage.started"(facts, { seq, occurredAt, data: { name, sponsor, source, observed, labels } }) {
    facts.add("lineage", {
      id: facts.lineageId,
      seq,
      name,
      sponsor,
      source,
      observed,
      archived: false,
      labels,
      policyVersion: 0,
      identityVersion: null,
      dutiesRecorded: !observed,
      createdAt: occurredAt,
    });
  },

  "lineage.described"(facts, { data }) {
    const { name, source, labels, dutiesRecorded } = facts.lineage;
    facts.update("lineage", LINEAGE_KEY, {
      name: data.name ?? name,
      source: data.source ?? source,
      labels: { ...labels, ...data.labels },
      dutiesRecorded: data.dutiesRecorded ?? dutiesRecorded,
    });
  },

  "source.marked"(facts, { seq, data }) {
    each(data.marks, (mark) => facts.put("mark", { ...mark, seq: facts.get("mark", mark.key)?.seq ?? seq }));
  },

  "lineage.archived"(facts, { data }) {
    facts.update("lineage", LINEAGE_KEY, { archived: data.archived });
  },

  "policy.published"(facts, { seq, occurredAt, actor, data: { version, policy } }) {
    facts.add("policy", { version, seq, at: occurredAt, by: actor, policy });
    facts.update("lineage", LINEAGE_KEY, { policyVersion: version });
  },

  "identity.revised"(facts, { seq, occurredAt, actor, data: { version, text, author, constraints } }) {
    facts.add("identity", { version, seq, at: occurredAt, by: actor, text, author, constraints });
    facts.update("lineage", LINEAGE_KEY, { identityVersion: version });
  },
};
