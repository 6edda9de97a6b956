"use client";

import { Pencil, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { IdentityVersion } from "@/lib/contract/schema/versions";
import { useRoleNeeded } from "../caller";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, CardBody, CardHeader } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { Select } from "../ui/field";
import { RelativeTime } from "../ui/relative-time";
import { Tab, TabList, TabPanel, Tabs } from "../ui/tabs";
import { IdentityDiff } from "./identity-diff";

type Props = { versions: IdentityVersion[]; latest: IdentityVersion; onEdit: (from: IdentityVersion) => void };

export function IdentityVersions({ versions, latest, onEdit }: Props): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const [tab, setTab] = useState("wording");
  const shown = versions.find(({ version }) => version === chosen) ?? latest;
  const previous = versions.find(({ version }) => version === shown.version - 1);
  const notAllowed = useRoleNeeded("admin", "revise an identity");
  const EditIcon = shown === latest ? Pencil : Undo2;

  return (
    <Card>
      <CardHeader
        title="Identity"
        description={
          <>
            Written by {shown.author}, and published by {shown.by.name} <RelativeTime at={shown.at} />.
          </>
        }
        actions={
          <>
            <Select aria-label="Version" value={shown.version} onChange={({ target }) => setChosen(+target.value)}>
              {versions.toReversed().map(({ version }) => (
                <option key={version} value={version}>
                  Version {version}
                  {version === latest.version && " (in force)"}
                </option>
              ))}
            </Select>
            <Button disabledReason={notAllowed} onClick={() => onEdit(shown)}>
              <EditIcon aria-hidden /> {shown === latest ? "Revise" : "Start from this"}
            </Button>
          </>
        }
      />
      <Tabs value={previous ? tab : "wording"} onValueChange={setTab}>
        <TabList aria-label="This version" className={previous ? "px-1.5" : "hidden!"}>
          <Tab value="wording">Wording</Tab>
          {previous && <Tab value="changes">Changes from version {previous.version}</Tab>}
        </TabList>
        <TabPanel value="wording">
          <CardBody className="flex flex-col gap-4">
            <CodeBlock wrap code={shown.text} label="the identity" />
            {shown.constraints.length > 0 && (
              <ul aria-label="Constraints" className="flex flex-col gap-1.5">
                {shown.constraints.map(({ id, text }) => (
                  <li key={id} className="wrap-anywhere whitespace-pre-wrap">
                    <Badge mono className="mr-2">
                      {id}
                    </Badge>
                    {text}
                  </li>
                ))}
              </ul>
            )}
          </CardBody>
        </TabPanel>
        <TabPanel value="changes">
          <CardBody>{previous && <IdentityDiff before={previous} after={shown} />}</CardBody>
        </TabPanel>
      </Tabs>
    </Card>
  );
}
