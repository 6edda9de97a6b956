"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { ForkRule } from "@/lib/contract/schema/operations";
import type { Duty, Plan } from "@/lib/contract/schema/plan";
import { counted } from "@/lib/contract/words";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/choice";
import { Input } from "../../ui/field";
import { Menu, MenuItem, MenuLabel } from "../../ui/menu";
import { Section } from "../../ui/page";
import { Term } from "../../ui/term";
import { commitmentKey } from "../form/changes";
import { changeOf } from "../form/changes-notice";
import { Dot, type Party } from "../form/party";
import { SuggestionsNotice } from "../form/suggestion";
import type { OperationForm } from "../form/use-operation-form";
import { type Column, columnsFor, MOST_COLUMNS } from "./duty-columns";
import { DutyRow } from "./duty-row";
import { destinationKey, fittingRules, type ForkFields, withRules } from "./fork-fields";

const LONG_LIST = 8;
const PAGE = 20;

function ColumnHeads({ columns }: { columns: Column[] }): ReactNode {
  if (columns.length > MOST_COLUMNS) return null;
  // Each radio has a label of its own, so screen readers need no heads.
  return (
    <div
      aria-hidden
      className="sticky top-12 z-10 flex rounded-t-lg border-b bg-sunken text-xs font-medium text-muted @max-xl:hidden lg:top-0"
    >
      <span className="flex-1 self-center px-4">Promise</span>
      {columns.map(({ key, label, meaning, colour }) => (
        <span
          key={key}
          title={meaning}
          className={clsx(
            "flex items-center justify-center px-1 py-2 text-center",
            colour ? "w-(--child-column) text-ink" : "w-19",
            key === "shared" && "border-l",
          )}
        >
          <span className={clsx(colour && "line-clamp-3 wrap-anywhere")}>
            {colour && <Dot colour={colour} className="mr-1" />}
            {label} {key === "service" && <Term>service</Term>}
          </span>
        </span>
      ))}
    </div>
  );
}

type Props = { form: OperationForm<ForkFields>; plan: Plan; parties: Party[] };

export function DutyTable({ form, plan, parties }: Props): ReactNode {
  const { fields, review, closed } = form;
  const [search, setSearch] = useState("");
  /** The rows that were open when the box was ticked: one that vanished on being answered would take the focus along. */
  const [onlyThese, setOnlyThese] = useState<Set<string>>();
  const [shown, setShown] = useState(PAGE);

  const columns = columnsFor(parties);
  const findings = new Map(plan.findings.flatMap((found) => (found.sides[0]?.commitment ? [[found.ref, found]] : [])));
  const byCommitment = (rules: ForkRule[]): Map<string, ForkRule> =>
    new Map(fittingRules(rules, plan.duties, fields.children).map((rule) => [rule.commitment, rule]));
  const answers = byCommitment(fields.rules);
  const suggestions = byCommitment(review?.suggestions.rules ?? []);
  const chosenFor = (duty: Duty): string => destinationKey(answers.get(duty.commitment.id) ?? duty);
  const unanswered = [...suggestions.values()].filter(({ commitment }) => !answers.has(commitment));

  const words = search.trim().toLowerCase();
  const matching = plan.duties.filter(
    ({ commitment: { id, terms, creditor, subject } }) =>
      (!onlyThese || onlyThese.has(id)) &&
      (!words || [terms, creditor, subject, id].join("\n").toLowerCase().includes(words)),
  );
  const remaining = matching.filter((duty) => findings.has(duty.commitment.id) && chosenFor(duty) === "");

  const give = (added: ForkRule[]): void => form.edit(({ rules }) => ({ rules: withRules(rules, added) }));
  const choose = (duties: Duty[], { destination }: Column): void =>
    give(duties.map(({ commitment }) => ({ commitment: commitment.id, ...destination })));

  const setRemaining = !closed && plan.duties.length > 1 && (
    <Menu
      trigger={
        <Button size="sm" disabledReason={remaining.length === 0 && "No row is left to decide."}>
          Set all remaining
          <ChevronDown aria-hidden />
        </Button>
      }
    >
      <MenuLabel>For {counted(remaining.length, words ? "matching undecided row" : "undecided row")}</MenuLabel>
      {columns.map((column) => (
        <MenuItem key={column.key} onSelect={() => choose(remaining, column)}>
          {column.label}
          <span className="block text-xs text-muted">{column.meaning}</span>
        </MenuItem>
      ))}
    </Menu>
  );

  if (plan.duties.length === 0) {
    const recorded = plan.children[0]?.dutiesRecorded ?? true;
    return (
      <Section title="Promises">
        <Card className="p-4 text-muted">
          {recorded ? "The parent owes nothing, so there is nothing to assign." : "This history records no promises."}
        </Card>
      </Section>
    );
  }
  return (
    <Section title="Promises" description="Who owes each promise after the fork." actions={setRemaining}>
      {review && <SuggestionsNotice review={review} waiting={unanswered.length} onAccept={() => give(unanswered)} />}
      {plan.duties.length > LONG_LIST && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <Input
            type="search"
            aria-label="Filter the promises"
            placeholder="Filter by terms, creditor or subject"
            className="flex-1 basis-56"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <Checkbox
            label="Only undecided"
            checked={Boolean(onlyThese)}
            onChange={({ target }) =>
              setOnlyThese(target.checked ? new Set([...findings.keys()].map(String)) : undefined)
            }
          />
        </div>
      )}
      <Card
        className="@container"
        style={{ "--child-column": parties.length > 2 ? "4rem" : "6.5rem" } as CSSProperties}
      >
        <ColumnHeads columns={columns} />
        <ul aria-label="Promises" className="divide-y overflow-hidden rounded-b-lg">
          {matching.slice(0, shown).map((duty) => {
            const { id } = duty.commitment;
            const chosen = chosenFor(duty);
            const suggested = destinationKey(suggestions.get(id) ?? { rule: null });
            return (
              <DutyRow
                key={id}
                {...{ duty, columns, chosen, review, closed }}
                finding={findings.get(id)}
                suggested={columns.find(({ key }) => key === suggested)}
                change={changeOf(form.changes, commitmentKey(id))}
                onChoose={(column) => choose([duty], column)}
              />
            );
          })}
        </ul>
        {matching.length === 0 && (
          <p className="p-4 text-muted">No promise matches. Clear the filter to see them all.</p>
        )}
      </Card>
      {!closed && (
        <p className="text-xs text-faint">
          {columns
            .filter(({ colour }) => !colour)
            .map(({ key, label, meaning }) => (
              <span key={key}>
                <span className="font-medium text-muted">{label}:</span> {meaning}{" "}
              </span>
            ))}
        </p>
      )}
      {matching.length > shown && (
        <Button className="self-center" onClick={() => setShown(shown + 5 * PAGE)}>
          Show more ({matching.length - shown} left)
        </Button>
      )}
    </Section>
  );
}
