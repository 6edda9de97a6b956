"use client";

import clsx from "clsx";
import { CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import type { Duty, Finding } from "@/lib/contract/schema/plan";
import type { Review } from "@/lib/contract/schema/reviews";
import { Radio } from "../../ui/choice";
import { Select } from "../../ui/field";
import type { Change } from "../form/changes";
import { ChangeMark } from "../form/changes-notice";
import { CommitmentLine } from "../form/commitment-line";
import { Suggestion } from "../form/suggestion";
import { type Column, MOST_COLUMNS } from "./duty-columns";

type Props = {
  duty: Duty;
  columns: Column[];
  /** The key of the column that is chosen. */
  chosen: string;
  finding: Finding | undefined;
  suggested: Column | undefined;
  change: Change["kind"] | undefined;
  review: Review | undefined;
  closed: boolean;
  onChoose: (column: Column) => void;
};

function Choices({ duty, columns, chosen, closed, onChoose }: Props): ReactNode {
  const { id, terms } = duty.commitment;
  const barred = ({ key, destination }: Column): boolean =>
    key !== chosen && (closed || !duty.choices.includes(destination.rule));

  if (columns.length > MOST_COLUMNS) {
    return (
      <Select
        aria-label={terms}
        className="w-full @xl:mr-4 @xl:w-56"
        value={chosen}
        onChange={({ target }) => columns.filter(({ key }) => key === target.value).forEach(onChoose)}
      >
        <option value="" disabled>
          Choose
        </option>
        {columns.map((column) => (
          <option key={column.key} value={column.key} disabled={barred(column)}>
            {column.label}
          </option>
        ))}
      </Select>
    );
  }
  return (
    <div
      role="radiogroup"
      aria-label={terms}
      className="flex flex-wrap gap-1.5 @xl:flex-nowrap @xl:gap-0 @xl:self-stretch"
    >
      {columns.map((column) => (
        <label
          key={column.key}
          className={clsx(
            "relative flex cursor-pointer items-center gap-2 has-checked:bg-accent-soft has-disabled:cursor-not-allowed has-disabled:text-faint",
            "@max-xl:min-h-9 @max-xl:rounded-md @max-xl:border @max-xl:border-line-strong @max-xl:px-2.5 @max-xl:has-checked:border-accent",
            "@xl:justify-center @xl:not-has-checked:has-enabled:hover:bg-hover",
            column.colour ? "@xl:w-(--child-column)" : "@xl:w-19",
            column.key === "shared" && "@xl:border-l",
          )}
        >
          <Radio
            name={`duty:${id}`}
            checked={column.key === chosen}
            disabled={barred(column)}
            onChange={() => onChoose(column)}
          />
          <span className="wrap-anywhere @xl:sr-only">{column.label}</span>
        </label>
      ))}
    </div>
  );
}

export function DutyRow(props: Props): ReactNode {
  const { duty, finding, suggested, change, review, onChoose } = props;
  const { commitment } = duty;
  return (
    <li data-open={finding && ""} className="flex flex-col gap-2 @max-xl:p-4 @xl:flex-row @xl:items-center @xl:gap-0">
      <div className="min-w-0 flex-1 @xl:px-4 @xl:py-3">
        <p className="font-medium wrap-anywhere">
          {commitment.terms} <ChangeMark kind={change} />
        </p>
        <CommitmentLine commitment={commitment} />
        {finding ? (
          <p className="mt-1 flex gap-1.5 text-xs font-medium wrap-anywhere text-warn">
            <CircleDashed aria-hidden className="mt-px size-3.5 shrink-0" />
            {finding.code === "commitment-unassigned" ? "Needs an owner" : finding.message}
          </p>
        ) : (
          <p className="mt-1 text-xs wrap-anywhere text-faint">{duty.because}</p>
        )}
        {review && suggested && (
          <Suggestion
            review={review}
            about={commitment.terms}
            taken={suggested.key === props.chosen}
            onAccept={() => onChoose(suggested)}
          >
            <span className="font-medium text-ink">{suggested.label}</span>
          </Suggestion>
        )}
      </div>
      <Choices {...props} />
    </li>
  );
}
