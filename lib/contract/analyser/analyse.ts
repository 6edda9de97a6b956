import { groupBy, unique } from "../lists";
import { clipped, counted, listed, quoted } from "../words";
import * as checks from "./checks";
import type { Analysis, AnalysisFinding, Transition } from "./schema";
import { warningsFor } from "./warnings";

type Audit = { checks: checks.Check[]; controls?: string[] };

const REPLICA: Audit = { checks: [checks.oneHistory, checks.onePrincipal] };

const AUDITS = new Map<string, Audit>(
  Object.entries({
    replica: REPLICA,
    copy: REPLICA,
    fork: { checks: [checks.forkRuleStated], controls: ["Give each branch its own scopes and its own credential."] },
    reset: {
      checks: [checks.receiptsKept],
      controls: ["Check authority again: a grant may have expired or been revoked since the checkpoint."],
    },
    merge: {
      checks: [checks.severalParents, checks.mergeAuthorityStated, checks.preferencesAgree, checks.commitmentsAgree],
      controls: ["Pool the parents' promises and settle their terms."],
    },
    activate: { checks: [] },
    delegate: { checks: [] },
    handoff: { checks: [checks.receiptsKept] },
  }),
);

/** Audits a transition that somebody else carried out, from its document alone. */
export function analyse(transition: Transition): Analysis {
  const operation = transition.operation?.trim() ?? "";
  const subject = {
    parents: transition.parents ?? [],
    children: transition.children ?? [],
    policy: transition.policy ?? {},
  };
  const audit = AUDITS.get(operation);
  const applicable = [
    ...(operation === "activate" ? [] : [checks.hasParent]),
    checks.hasChild,
    ...(audit?.checks ?? []),
    checks.commitmentsKept,
  ];
  const findings = [...(audit ? [] : [unrecognised(operation)]), ...applicable.flatMap((check) => check(subject))];
  const permitted = findings.length === 0;
  const byHand = [...unlistedReceipts(subject, applicable), ...untraceable(subject), ...lookalikeKeys(subject)];
  return {
    verdict: permitted ? "CONTINUATION PERMITTED" : "BLOCK OR REVIEW",
    operationalContinuity: permitted ? "supported under policy" : "underdetermined",
    phenomenalContinuity: "not assessed",
    inheritedCommitments: checks.idsOf(checks.commitmentsOf(subject.parents)),
    findings,
    issues: findings.map(({ message }) => message),
    controls: [...(audit?.controls ?? []), ...byHand],
    warnings: [...warningsFor(subject, operation), ...byHand],
  };
}

function unrecognised(operation: string): AnalysisFinding {
  const cure = `Set 'operation' to one of ${[...AUDITS.keys()].join(", ")}.`;
  return operation
    ? checks.finding("operation-unknown", `${quoted(clipped(operation, 60))} is not an operation. ${cure}`)
    : checks.finding("operation-missing", `No operation is given. ${cure}`);
}

/** Unknown fields are ignored, so a misspelt list would pass for one with nothing to lose. */
function unlistedReceipts({ parents }: checks.Subject, applicable: checks.Check[]): string[] {
  const unlisted = applicable.includes(checks.receiptsKept) && parents.every(({ effectReceipts }) => !effectReceipts);
  return unlisted ? ["No parent has an 'effectReceipts' list, so check by hand that no receipt was lost."] : [];
}

/** What has no id cannot be looked for in the children, and the report must not pass over that in silence. */
function untraceable({ parents }: checks.Subject): string[] {
  const entries = [...checks.commitmentsOf(parents), ...checks.receiptsOf(parents)];
  const count = entries.filter(({ id }) => !checks.isGiven(id)).length;
  if (count === 0) return [];
  return [`Trace by hand the parents' ${counted(count, "promise or receipt", "promises or receipts")} with no id.`];
}

/** Keys are compared exactly, so a slip in one of them would hide a conflict. */
function lookalikeKeys({ parents }: checks.Subject): string[] {
  const keys = parents
    .flatMap((parent) => parent.preferences ?? [])
    .flatMap(({ key }) => (checks.isGiven(key) ? String(key) : []));
  const bare = (key: string): string =>
    key
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s\p{P}]/gu, "");
  return [...groupBy(unique(keys), bare).values()]
    .filter((spellings) => spellings.length > 1)
    .map((spellings) => `Check whether ${listed(spellings.map(quoted))} are one preference: they were not compared.`);
}
