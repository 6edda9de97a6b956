import { LINEAGE_KEY } from "../state/kinds";
import { type Evolvers, causeOf } from "./evolver";
import { startLog } from "./lineage";

export const fleetEvolvers: Evolvers<"fleet.created" | "fleet.ceiling-set" | "fleet.described" | "lineage.joined"> = {
  "fleet.created"(facts, event) {
    const { id, scopes, conversationUrl, seed, ...header } = event.data;
    startLog(facts, event, { ...header, labels: {} });
    const ceiling = {
      scopes,
      scopesBeforePause: scopes,
      scopesVersion: 1,
      scopesCause: causeOf(event, "Set when the fleet was made."),
    };
    facts.add("fleet", { id, seq: event.seq, ...ceiling, conversationUrl, seed });
  },

  "fleet.ceiling-set"(facts, event) {
    const { id, version, scopes, reason } = event.data;
    const ceiling = { scopes, scopesVersion: version, scopesCause: causeOf(event, reason) };
    facts.update("fleet", id, { ...ceiling, ...(scopes.length > 0 && { scopesBeforePause: scopes }) });
  },

  "fleet.described"(facts, { data: { id, name, conversationUrl } }) {
    facts.update("lineage", LINEAGE_KEY, { name });
    facts.update("fleet", id, { conversationUrl });
  },

  "lineage.joined"(facts, { data }) {
    facts.update("lineage", LINEAGE_KEY, data);
  },
};
