import type { ReactNode } from "react";
import { JsonInput } from "../json-input";
import { Notice } from "../ui/notice";
import { Tab, TabList, TabPanel, Tabs } from "../ui/tabs";
import { PolicyForm } from "./policy-form";
import { readPolicy, readUnfinished, writePolicy } from "./policy-text";

/** A policy's text, edited as rules or as JSON. */
export function PolicyInput({ text, onChange }: { text: string; onChange: (text: string) => void }): ReactNode {
  const checked = readPolicy(text);
  const unfinished = readUnfinished(text);
  const error = checked.ok ? undefined : checked.message;
  return (
    <Tabs defaultValue="rules" className="flex min-w-0 flex-col gap-4">
      <TabList aria-label="Edit the policy as">
        <Tab value="rules">Rules</Tab>
        <Tab value="json">JSON or file</Tab>
      </TabList>
      <TabPanel value="rules" tabIndex={-1} className="flex flex-col gap-4 outline-none">
        {unfinished.ok && <PolicyForm policy={unfinished.value} onChange={(policy) => onChange(writePolicy(policy))} />}
        {error && (
          <Notice tone="warn" title={unfinished.ok ? "A rule is not finished" : "Put the JSON right first"}>
            {error}
          </Notice>
        )}
      </TabPanel>
      <TabPanel value="json" tabIndex={-1} className="outline-none">
        <JsonInput label="Policy" value={text} onChange={onChange} error={error} />
      </TabPanel>
    </Tabs>
  );
}
