"use client";

import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { Tab, TabList, TabPanel, Tabs } from "../ui/tabs";
import { type Activated, ActivateForm } from "./activate-form";
import { FirstContact } from "./first-contact";
import { RECIPES } from "./recipes";
import { standIns } from "./snippets";
import { Step, Steps } from "./steps";

/** The credential is held only here, so it is gone when the page is left. */
export function Connect({ url }: { url: string }): ReactNode {
  const [chosen, setChosen] = useQueryState("with");
  const [agent, setAgent] = useState<Activated>();
  const recipe = RECIPES.find(({ id }) => id === chosen) ?? RECIPES[0];
  if (!recipe) return null;

  return (
    <Tabs value={recipe.id} onValueChange={setChosen}>
      <TabList aria-label="Ways to connect" className="flex-wrap">
        {RECIPES.map(({ id, title }) => (
          <Tab key={id} value={id}>
            {title}
          </Tab>
        ))}
      </TabList>
      <TabPanel value={recipe.id}>
        <p className="mt-4 mb-6 text-muted">{recipe.summary}</p>
        <Steps>
          {recipe.activates && (
            <Step title="Activate the agent" note={!agent && "This starts its lineage, and fills in the steps below."}>
              {agent ? <Credential agent={agent} /> : <ActivateForm onActivated={setAgent} />}
            </Step>
          )}
          {recipe.steps(agent ? { url, ...agent } : standIns(url))}
          {recipe.activates && (
            <Step title="See it arrive" note={!agent && "Once it is activated, its first call shows here."}>
              {agent && <FirstContact agent={agent} />}
            </Step>
          )}
        </Steps>
      </TabPanel>
    </Tabs>
  );
}

function Credential({ agent }: { agent: Activated }): ReactNode {
  return (
    <>
      <Notice tone="ok" title={`${agent.name} is active. Copy its credential now.`}>
        It is not shown again after you leave this page. The steps below already have it.
      </Notice>
      <CodeBlock wrap code={agent.credential} label="the credential" />
    </>
  );
}
