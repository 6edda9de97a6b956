"use client";

import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { TabPanel, Tabs } from "../ui/tabs";
import { type Activated, ActivateForm } from "./activate-form";
import { FirstContact, FirstConversations } from "./first-contact";
import { type FleetAccess, FleetForm } from "./fleet-form";
import { RecipePicker } from "./recipe-picker";
import { RECIPE_GROUPS } from "./recipes";
import { type Site, FLEET_STAND_INS, AGENT_STAND_INS } from "./snippets";
import { Step, Steps } from "./steps";

const RECIPES = RECIPE_GROUPS.flatMap(({ recipes }) => recipes);

/** The credential is held only here, so it is gone when the page is left. */
export function Connect(site: Site): ReactNode {
  const [chosen, setChosen] = useQueryState("with");
  const [agent, setAgent] = useState<Activated>();
  const [access, setAccess] = useState<FleetAccess>();
  const recipe = RECIPES.find(({ id }) => id === chosen) ?? RECIPES[0];
  if (!recipe) return null;

  return (
    <Tabs value={recipe.id} onValueChange={setChosen}>
      <RecipePicker groups={RECIPE_GROUPS} />
      <TabPanel value={recipe.id}>
        <p className="mt-4 mb-6 text-muted">{recipe.summary}</p>
        <Steps>
          {recipe.startsFrom === "fleet" && (
            <>
              <Step
                title="Make a fleet"
                note={
                  !access &&
                  "All of an app’s conversations share its policy, its identity and one memory of what was done and promised."
                }
              >
                {access ? (
                  <Secret
                    title={`${access.fleet.name} is ready. Copy its token now.`}
                    secret={access.token}
                    noun="token"
                  />
                ) : (
                  <FleetForm scopes={recipe.scopes} onReady={setAccess} />
                )}
              </Step>
              {recipe.steps({
                ...site,
                ...(access
                  ? { id: access.fleet.id, credential: access.token, scopes: access.fleet.scopesBeforePause }
                  : FLEET_STAND_INS),
              })}
              <Step
                title="See it arrive"
                note={!access && "Once the fleet is made, its first conversations show here."}
              >
                {access && <FirstConversations fleet={access.fleet} />}
              </Step>
            </>
          )}
          {recipe.startsFrom === "agent" && (
            <>
              <Step
                title="Activate the agent"
                note={!agent && "This starts its lineage, and fills in the steps below."}
              >
                {agent ? (
                  <Secret
                    title={`${agent.name} is active. Copy its credential now.`}
                    secret={agent.credential}
                    noun="credential"
                  />
                ) : (
                  <ActivateForm onActivated={setAgent} />
                )}
              </Step>
              {recipe.steps({ ...site, ...(agent ?? AGENT_STAND_INS) })}
              <Step title="See it arrive" note={!agent && "Once it is activated, its first call shows here."}>
                {agent && <FirstContact agent={agent} />}
              </Step>
            </>
          )}
          {!recipe.startsFrom && recipe.steps({ ...site, ...AGENT_STAND_INS })}
        </Steps>
        {recipe.shortcut && <div className="mt-8 flex flex-col gap-2">{recipe.shortcut(site)}</div>}
      </TabPanel>
    </Tabs>
  );
}

function Secret({ title, secret, noun }: { title: string; secret: string; noun: string }): ReactNode {
  return (
    <>
      <Notice tone="ok" title={title}>
        It is not shown again after you leave this page. The steps below already have it.
      </Notice>
      <CodeBlock wrap code={secret} label={`the ${noun}`} />
    </>
  );
}
