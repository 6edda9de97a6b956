import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"table"> & {
  label: string;
  /** Its headings. On a phone each row then becomes a card, whose cells carry them. */
  stacked?: string[];
};

/** Scrolls sideways when it must. Fill it with `thead`, `tbody` and `tr`, and with Th and Td. */
export function Table({ label, stacked, className, ...table }: Props): ReactNode {
  const headings = stacked?.map((heading, index) => [
    `--heading-${index + 1}`,
    JSON.stringify(heading === "Actions" ? "" : heading),
  ]);
  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table
        {...table}
        aria-label={label}
        style={headings && Object.fromEntries(headings)}
        className={clsx("w-full text-left [&_tbody_tr]:border-t", stacked && "stacked-table", className)}
      />
    </div>
  );
}

export function Th({ className, ...cell }: ComponentProps<"th">): ReactNode {
  return (
    <th
      scope="col"
      {...cell}
      className={clsx("px-3 py-2 text-xs font-medium whitespace-nowrap text-faint first:pl-4 last:pr-4", className)}
    />
  );
}

export function Td({ className, ...cell }: ComponentProps<"td">): ReactNode {
  return <td {...cell} className={clsx("px-3 py-2.5 first:pl-4 last:pr-4", className)} />;
}
