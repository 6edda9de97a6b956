import type { ReactNode } from "react";
import type { Commitment, Manifest, Preference } from "@/lib/contract/schema/manifest";
import type { Resolution } from "@/lib/contract/schema/operations";
import type { Plan } from "@/lib/contract/schema/plan";
import { showValue } from "@/lib/contract/words";
import { Badge } from "../../ui/badge";
import { StatusBadge, PromiseBadge } from "../../ui/status-badge";
import type {} from "../../words";
import { Holding, May, OwedRow } from "../form/holdings";
import { activeIn, isAbout, type Question, questionsIn } from "./merge-fields";

function PreferenceRow({
  preference,
  question,
}: {
  preference: Preference;
  question: Question | undefined;
}): ReactNode {
  const { proposition, scope, values, state } = preference;
  const open = question && question.because === undefined;
  return (
    <>
      <span className="text-muted">
        {proposition}
        {scope !== "*" && ` (${scope})`}:
      </span>{" "}
      {open ? <StatusBadge status="undecided" /> : values.map(showValue).join(" or ")}{" "}
      {question && !open && <Badge tone="accent">{state === "plural" ? "Acts on none" : "Reconciled"}</Badge>}
    </>
  );
}

type Props = { plan: Plan; manifest: Manifest; resolutions: Resolution[] };

/** The manifest that a merge would give, with what the merge changes marked and put first. */
export function MergedManifest({ plan, manifest, resolutions }: Props): ReactNode {
  const questions = questionsIn(plan);
  const owed = new Set(manifest.commitments.map(({ id }) => id));
  const clashing = new Map(
    questions.flatMap((question) => activeIn(question).map((one) => [one.id, { one, question }])),
  );
  const commitments = [
    ...[...clashing.values()].map(({ one }) => one),
    ...manifest.commitments.filter(({ id }) => !clashing.has(id)),
  ];
  const preferences = manifest.preferences
    .map((preference) => ({ preference, question: questions.find((question) => isAbout(question, preference)) }))
    .sort((a, b) => Number(Boolean(b.question)) - Number(Boolean(a.question)));

  function commitmentRow(commitment: Commitment): ReactNode {
    const question = clashing.get(commitment.id)?.question;
    if (!question) return <OwedRow commitment={commitment} />;
    if (question.because === undefined)
      return (
        <>
          {commitment.terms} <Badge tone="warn">Clashes</Badge>
        </>
      );
    if (owed.has(commitment.id))
      return (
        <>
          {commitment.terms} <Badge tone="accent">Still stands</Badge>
        </>
      );
    const dropped = resolutions.flatMap(({ drop = [] }) => drop).find((drop) => drop.commitment === commitment.id);
    return (
      <>
        <s className="text-muted">{commitment.terms}</s> {dropped && <PromiseBadge status={dropped.as} />}
      </>
    );
  }

  return (
    <>
      <Holding
        title="Owes"
        items={commitments}
        empty={manifest.dutiesRecorded ? "Nothing" : "Not recorded"}
        row={commitmentRow}
      />
      {preferences.length > 0 && (
        <Holding title="Prefers" items={preferences} empty="" row={(row) => <PreferenceRow {...row} />} />
      )}
      <May manifest={manifest} undecided={plan.findings.some(({ code }) => code === "authority-undecided")} />
    </>
  );
}
