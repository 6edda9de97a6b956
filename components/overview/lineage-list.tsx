import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";
import { unique } from "@/lib/contract/lists";
import type { Lineage } from "@/lib/api/schemas/lineage";
import type { LineageFilters } from "@/lib/api/schemas/overview";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Select } from "../ui/field";
import { Section } from "../ui/page";
import type { Pages } from "../use-pages";
import { LineageRow } from "./lineage-row";
import { sourceName } from "./source-name";

type Filter = { label: string | null; source: string | null };

type Props = {
  lineages: Pages<Lineage>;
  choices: LineageFilters;
  filter: Filter;
  onFilter: (change: Partial<Filter> | null) => void;
};

export function LineageList({ lineages, choices, filter, onFilter }: Props): ReactNode {
  const { items, showMore, loadingMore } = lineages;

  const select = (
    name: keyof Filter,
    label: string,
    values: string[],
    nameOf = (value: string) => value,
  ): ReactNode => {
    const chosen = filter[name];
    const options = unique(chosen ? [...values, chosen] : values);
    if (options.length === 0) return null;
    return (
      <Select
        aria-label={label}
        className="w-36"
        value={chosen ?? ""}
        onChange={({ target }) => onFilter({ [name]: target.value || null })}
      >
        <option value="">Any {name}</option>
        {options.map((value) => (
          <option key={value} value={value}>
            {nameOf(value)}
          </option>
        ))}
      </Select>
    );
  };

  return (
    <Section
      title="Lineages"
      actions={
        <>
          {select("label", "Label", choices.labels)}
          {select("source", "Source", choices.sources, sourceName)}
        </>
      }
    >
      {items && (
        <Card>
          {items.length === 0 ? (
            <EmptyState
              icon={<ListFilter />}
              title="No lineage matches"
              actions={<Button onClick={() => onFilter(null)}>Show all lineages</Button>}
            />
          ) : (
            <ul aria-label="Lineages" className="divide-y">
              {items.map((lineage) => (
                <LineageRow key={lineage.id} lineage={lineage} onLabel={(label) => onFilter({ label })} />
              ))}
            </ul>
          )}
        </Card>
      )}
      {showMore && (
        <Button className="self-center" busy={loadingMore} onClick={showMore}>
          Show more lineages
        </Button>
      )}
    </Section>
  );
}
