import { canonical } from "../digest";
import type { Manifest, Preference } from "../schema/manifest";
import type { Plan } from "../schema/plan";
import type { Party, Transition } from "./schema";

const keyOf = ({ proposition, scope }: Preference): string => canonical([proposition, scope]);

/**
 * A compiled plan as the analyser's document. `parents` are the manifests from before the operation.
 * The document has no words for a resolution, so what the plan settles or drops on the record is left out.
 */
export function transitionOf(plan: Plan, parents: readonly Manifest[]): Transition {
  const reconciled = new Set(
    plan.settled.flatMap(({ sides }) => sides.flatMap(({ preference }) => (preference ? keyOf(preference) : []))),
  );
  const dropped = new Set(
    plan.facts.flatMap(({ kind, ref, disposition }) =>
      kind === "commitment" && disposition === "rejected" ? ref : [],
    ),
  );
  const partyOf = (manifest: Manifest): Party => ({
    id: manifest.id,
    name: manifest.name,
    principal: manifest.principal,
    commitments: manifest.commitments
      .filter(({ id }) => !dropped.has(id))
      .map(({ id, creditor, terms, status }) => ({ id, creditor, terms, status })),
    effectReceipts: manifest.effects.filter(({ status }) => status === "confirmed").map(({ key }) => ({ id: key })),
    preferences: manifest.preferences
      .filter((preference) => !reconciled.has(keyOf(preference)))
      .map((preference) => ({ key: keyOf(preference), value: preference.values.map(canonical).sort() })),
  });

  const parentGoesOn = plan.operation === "copy" || plan.operation === "delegate";
  return {
    operation: plan.operation,
    parents: parents.map(partyOf),
    children: [...(parentGoesOn ? parents : []), ...plan.children].map(partyOf),
    policy: policyOf(plan),
  };
}

function policyOf({ operation, children, duties, settled }: Plan): Transition["policy"] {
  switch (operation) {
    case "copy":
      return { singleAuthoritativeHistory: children.every((child) => child.status === "passive" || child.sequencer) };
    case "fork":
      // Never "service", which would excuse a lost commitment: a manifest lists what the service owes too.
      return { forkCommitments: duties.every(({ rule }) => rule && rule !== "prohibited") ? "assigned" : null };
    case "merge":
      return { newMergePrincipal: settled.some(({ code }) => code === "authority-undecided") };
    default:
      return {};
  }
}
