import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Policy } from "@/lib/contract/schema/policy";
import { api, useApi } from "../api";
import { PolicyInput } from "../policy/policy-input";
import { writePolicy } from "../policy/policy-text";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Field, Select } from "../ui/field";
import { ProblemNotice } from "../ui/problem-notice";
import { useAction } from "../use-action";

/** `from` is an example's name or a lineage's id, and empty once the text has been edited. */
export type Choice = { from: string; text: string };

export const NO_RULES: Choice = { from: "No rules", text: writePolicy({}) };

const EXAMPLES = new Map<string, Policy>([
  [NO_RULES.from, {}],
  ["Strict: no fork with a promise open", { forkRules: [{ rule: "prohibited" }], separateApprover: true }],
  ["Unsafe: payments may be repeated", { repeatable: ["payments.*"] }],
]);

type Props = { choice: Choice; onChange: (choice: Choice) => void; children: ReactNode };

async function policyOf(id: string): Promise<Policy | undefined> {
  const { items } = await api.call("GET /lineages/{id}/policy", { params: { id }, query: { order: "desc", limit: 1 } });
  return items[0]?.policy;
}

export function PolicyChoice({ choice, onChange, children }: Props): ReactNode {
  const [editing, setEditing] = useState(false);
  const lineages =
    useApi("GET /lineages", { query: { sort: "activity", order: "desc", limit: 100 } }).data?.items ?? [];
  const { run, problem } = useAction();

  async function choose(from: string): Promise<void> {
    const policy = EXAMPLES.get(from) ?? (await policyOf(from));
    onChange({ from, text: writePolicy(policy ?? {}) });
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end gap-2">
        <Field label="Under which policy" className="w-full sm:w-80">
          <Select value={choice.from} onChange={({ target }) => run(() => choose(target.value))}>
            {choice.from === "" && <option value="">Your own</option>}
            {[...EXAMPLES.keys()].map((name) => (
              <option key={name}>{name}</option>
            ))}
            {lineages.length > 0 && (
              <optgroup label="That of a lineage">
                {lineages.map(({ id, name, policyVersion }) => (
                  <option key={id} value={id}>
                    {name}, version {policyVersion}
                  </option>
                ))}
              </optgroup>
            )}
          </Select>
        </Field>
        <Button aria-expanded={editing} onClick={() => setEditing(!editing)}>
          <SlidersHorizontal aria-hidden /> {editing ? "Hide the rules" : "Edit the rules"}
        </Button>
        {children}
      </div>
      <ProblemNotice problem={problem} />
      {editing && (
        <Card className="max-w-2xl px-4 pt-1 pb-4">
          <PolicyInput text={choice.text} onChange={(text) => onChange({ from: "", text })} />
        </Card>
      )}
    </div>
  );
}
