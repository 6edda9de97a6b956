import type { Placed, EventData } from "../events/catalogue";
import type { MutableFacts } from "../state/facts";
import { LINEAGE_KEY } from "../state/kinds";
import { each } from "../state/missing";
import type { Evolvers } from "./evolver";

export function startLog(facts: MutableFacts, { seq, occurredAt }: Placed, header: EventData<"lineage.started">): void {
  facts.add("lineage", {
    id: facts.lineageId,
    seq,
    ...header,
    archived: false,
    policyVersion: 0,
    identityVersion: null,
    firstIdentityVersion: null,
    fleetId: null,
    conversation: null,
    project: null,
    asked: null,
    gitBranches: [],
    lastRecordAt: null,
    adopted: { policy: 0, identity: 0 },
    dutiesRecorded: !header.observed,
    createdAt: occurredAt,
    links: [],
  });
}

export const lineageEvolvers: Evolvers<
  | "lineage.started"
  | "lineage.described"
  | "lineage.linked"
  | "source.marked"
  | "lineage.archived"
  | "policy.published"
  | "identity.revised"
> = {
  "lineage.started": (facts, event) => startLog(facts, event, event.data),

  "lineage.described"(facts, { data }) {
    const { name, source, labels, dutiesRecorded } = facts.lineage;
    facts.update("lineage", LINEAGE_KEY, {
      name: data.name ?? name,
      source: data.source ?? source,
      labels: { ...labels, ...data.labels },
      dutiesRecorded: data.dutiesRecorded ?? dutiesRecorded,
    });
  },

  "lineage.linked"(facts, { seq, data }) {
    facts.update("lineage", LINEAGE_KEY, { links: [...facts.lineage.links, { ...data, seq }] });
  },

  "source.marked"(facts, { seq, data }) {
    each(data.marks, (mark) => facts.put("mark", { ...mark, seq: facts.get("mark", mark.key)?.seq ?? seq }));
  },

  "lineage.archived"(facts, { data }) {
    facts.update("lineage", LINEAGE_KEY, { archived: data.archived });
  },

  "policy.published"(facts, { seq, occurredAt, actor, data: { version, fleetVersion = null, policy } }) {
    const { adopted } = facts.lineage;
    facts.add("policy", { version, fleetVersion, seq, at: occurredAt, by: actor, policy });
    facts.update("lineage", LINEAGE_KEY, {
      policyVersion: version,
      adopted: { ...adopted, policy: fleetVersion ?? 0 },
    });
  },

  "identity.revised"(facts, { seq, occurredAt, actor, data: { version, fleetVersion = null, ...identity } }) {
    const { adopted, firstIdentityVersion } = facts.lineage;
    facts.add("identity", { version, fleetVersion, seq, at: occurredAt, by: actor, ...identity });
    facts.update("lineage", LINEAGE_KEY, {
      identityVersion: version,
      firstIdentityVersion: firstIdentityVersion ?? version,
      adopted: { ...adopted, identity: fleetVersion ?? 0 },
    });
  },
};
